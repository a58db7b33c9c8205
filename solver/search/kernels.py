"""Branch and bound, compiled. docs/search.md explains the method.

The kernels call each other, so they share one file (see `solver.jit`). From the bottom up:
`rank` tries the guesses of the position that was asked about, `price` values one guess, and the
rest are its steps.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.feedback import PATTERNS, WIN
from solver.jit import kernel, step
from solver.search import lanes
from solver.search.features import FEATURES, PER_WORD
from solver.search.lanes import LANES
from solver.table import Bytes

Ints = NDArray[np.int64]
Counts = NDArray[np.int32]

# A cost is guesses * GUESS + lost games, summed over the candidates.
GUESS = 1 << 14
NEVER = 1 << 40  # dearer than any play that wins every game
COLUMNS = 1 << 16  # more than a sheet has, so that a sort key can end with a column

SIZED, SCANNED, EXACT = range(3)  # how much is known of a group's cost
GROUP = np.dtype([(name, np.int64) for name in ("start", "end", "rules", "key", "cost", "known")])
ENTRY = np.dtype([("key", np.int64), ("cost_and_known", np.int64)])
WORK_LEFT, TRUNCATED = range(2)  # the places of `Search.meter`

ANYTHING = FEATURES  # a feature that every word has; counts of features come after it
BITSET_BLOCK = 8 * LANES
ORDERED = 24  # beyond this many guesses, the best is nearly always known and order gains nothing

REPACK_ABOVE = 1000  # guesses to try, times candidates


class Search(NamedTuple):
    """What stays the same throughout one search."""

    features: NDArray[np.uint16]  # of each word in the pool
    salts: Ints  # a random number for each word in the pool
    rule_bits: Ints  # of each feature
    hard: bool
    loss: int  # what a lost game costs on top of its six guesses
    width: int  # how many guesses are tried at a node
    cache: NDArray[Any]  # of ENTRY; the length is a power of two
    meter: Ints


class Node(NamedTuple):
    """A position. The first three fields are a sheet, which it may share with its ancestors."""

    words: Ints  # the word of each column; column i is also the candidate of row i
    table: Bytes  # the pattern of each candidate (a row) under each guess (a column)
    holders: Bytes  # for each feature, a bitset of the columns that have it; hard mode only
    rows: Ints  # the candidates that are left
    legal: Bytes  # a bitset of the columns that may be guessed
    rules: int  # the features that hard mode demands, as rule bits
    turns: int


# Bitsets


@step
def bitset_bytes(bits: int) -> int:
    return (bits + BITSET_BLOCK - 1) // BITSET_BLOCK * LANES


@step
def has_bit(bitset: Bytes, bit: int) -> bool:
    return bool(bitset[bit >> 3] >> (bit & 7) & 1)


@step
def set_bit(bitset: Bytes, bit: int) -> None:
    bitset[bit >> 3] |= 1 << (bit & 7)


# Sheets: the guesses that are worth trying, packed together


@kernel
def find_stand_ins(search: Search, words: Ints, candidates: int) -> Ints:
    """For each word, the place of one that is at least as good a guess; its own if it must stay.

    The first `candidates` words are the candidates, and all stay. A guess that asks about every
    telling feature of another tells at least as much. Words are taken in falling order of telling
    features, so a word's stand-in is among those already kept.
    """
    asks, weights = telling_features(search, words, candidates)
    stand_ins = np.empty(words.size, np.int64)
    kept = np.empty(words.size, np.int64)
    holders = np.zeros((FEATURES + PER_WORD + 2, bitset_bytes(words.size)), np.uint8)
    count = 0
    for weight in range(PER_WORD + 1, -1, -1):
        for place in range(words.size):
            if weights[place] != weight:
                continue
            holder = first_holder(holders, asks, place, count) if place >= candidates else -1
            stand_ins[place] = kept[holder] if holder >= 0 else place
            if holder < 0:
                for i in range(PER_WORD + 1):
                    holders[asks[place, i], count >> 3] |= 1 << (count & 7)
                holders[ANYTHING, count >> 3] |= 1 << (count & 7)
                kept[count] = place
                count += 1
    search.meter[WORK_LEFT] -= 60 * words.size
    return stand_ins


@step
def telling_features(search: Search, words: Ints, candidates: int) -> tuple[Counts, Bytes]:
    """What a stand-in for each word has to have, and the word's count of telling features.

    A feature tells nothing if no candidate has it, or all do. In hard mode the latter still adds
    a rule, and to learn more is to be bound more, so a stand-in must have the same count too.
    """
    held = np.zeros(FEATURES, np.int32)
    for place in range(candidates):
        for i in range(PER_WORD):
            held[search.features[words[place], i]] += 1
    for feature in range(FEATURES):
        tells = held[feature] > 0 and (search.hard or held[feature] < candidates)
        held[feature] = feature if tells else ANYTHING
    asks = np.empty((words.size, PER_WORD + 1), np.int32)
    weights = np.empty(words.size, np.uint8)
    for place in range(words.size):
        weight = 0
        for i in range(PER_WORD):
            asks[place, i] = held[search.features[words[place], i]]
            weight += asks[place, i] != ANYTHING
        asks[place, PER_WORD] = ANYTHING + 1 + weight if search.hard else ANYTHING
        weights[place] = weight if place >= candidates else PER_WORD + 1
    return asks, weights


@step
def first_holder(holders: Bytes, asks: Counts, place: int, count: int) -> int:
    """The first of `count` words that has every feature in `asks[place]`, or -1."""
    for start in range(0, bitset_bytes(count), LANES):
        found = lanes.fill(255)
        for i in range(PER_WORD + 1):
            row = lanes.load(holders, asks[place, i] * holders.shape[1] + start)
            found = lanes.common_bits(found, row)
        if lanes.any_above(found, lanes.fill(0)):
            return int(8 * start + lanes.first_bit(found))
    return -1


@kernel
def new_node(search: Search, words: Ints, candidates: int, legal: int, turns: int) -> Node:
    """A node with a sheet of its own, whose table is yet to be filled in."""
    width = (words.size + LANES - 1) // LANES * LANES
    space = np.empty(candidates * width + LANES, np.uint8)
    skip = -np.int64(space.ctypes.data) % LANES  # aligned loads are twice as fast
    table = space[skip : skip + candidates * width].reshape((candidates, width))
    holders = np.zeros((FEATURES if search.hard else 0, bitset_bytes(width)), np.uint8)
    allowed = np.zeros(bitset_bytes(width), np.uint8)
    for column in range(words.size):
        if column < legal:
            set_bit(allowed, column)
        for i in range(PER_WORD if search.hard else 0):
            holders[search.features[words[column], i], column >> 3] |= 1 << (column & 7)
    rows = np.empty(candidates, np.int64)
    for row in range(candidates):
        rows[row] = row
    return Node(words, table, holders, rows, allowed, np.int64(0), turns)


@step
def repack(search: Search, node: Node) -> Node:
    """The same position on a smaller sheet: legal guesses only, and none that has a stand-in."""
    size = node.rows.size
    columns = np.empty(size + node.words.size, np.int64)
    others = node.legal.copy()
    for i in range(size):
        columns[i] = node.rows[i]
        others[node.rows[i] >> 3] ^= 1 << (node.rows[i] & 7)
    count = size
    for column in range(node.words.size):
        columns[count] = column
        count += has_bit(others, column)
    words = np.empty(count, np.int64)
    for i in range(count):
        words[i] = node.words[columns[i]]
    stand_ins = find_stand_ins(search, words, size)
    count = 0
    for i in range(stand_ins.size):
        columns[count], words[count] = columns[i], words[i]
        count += stand_ins[i] == i
    new = new_node(search, words[:count], size, count, node.turns)
    for row in range(size):
        source, target = node.table[node.rows[row]], new.table[row]
        for i in range(count):
            target[i] = source[np.uint64(columns[i])]
    search.meter[WORK_LEFT] -= size * count
    return Node(new.words, new.table, new.holders, new.rows, new.legal, node.rules, node.turns)


# Scans: every guess at once, a lane each


@step
def most_groups(search: Search, table: Bytes, rows: Ints, guesses: Bytes, most: int) -> int:
    """The most groups into which one of `guesses` splits `rows`, or `most` if that is more.

    A row starts a group if it differs from every row before it. A block of guesses is dropped
    once none could pass `most` even if all the remaining rows did.
    """
    size, width, work = rows.size, table.shape[1], 0
    for start in range(0, min(width, 8 * guesses.size), LANES):
        allowed = groups = lanes.load_bits(guesses, start)
        if not lanes.any_above(allowed, lanes.fill(0)):
            continue
        for i in range(1, size):
            mine, new = lanes.load(table, rows[i] * width + start), allowed
            for j in range(i):
                theirs = lanes.load(table, rows[j] * width + start)
                new = lanes.lesser(new, lanes.differing_bits(mine, theirs))
            groups = lanes.add(groups, new)
            work += i + 4
            needed = most - (size - 1 - i)
            if needed > 0 and not lanes.any_above(groups, lanes.fill(needed)):
                break
        else:
            most = max(most, lanes.largest(groups))
            if most == size:
                break
    search.meter[WORK_LEFT] -= work
    return most


@step
def count_groups(search: Search, node: Node, guesses: Bytes) -> tuple[Counts, Counts]:
    """For each of `guesses`, its groups, and about how many pairs of candidates share one."""
    table, rows, width = node.table, node.rows, node.table.shape[1]
    groups, pairs = np.zeros(width, np.int32), np.zeros(width, np.int32)
    for start in range(0, width, LANES):
        allowed = lanes.load_bits(guesses, start)
        if not lanes.any_above(allowed, lanes.fill(0)):
            continue
        found = lanes.fill(0)
        for i in range(rows.size):
            mine, twins = lanes.load(table, rows[i] * width + start), lanes.fill(0)
            for j in range(i):
                theirs = lanes.load(table, rows[j] * width + start)
                twins = lanes.add(twins, lanes.equal(mine, theirs))
            found = lanes.add(found, lanes.lesser(allowed, lanes.equal(twins, lanes.fill(0))))
            lanes.add_into(pairs, start, twins)
        lanes.add_into(groups, start, found)
        search.meter[WORK_LEFT] -= rows.size * (rows.size + 16) + 4 * LANES
    return groups, pairs


# Bounds


@step
def floor(size: int, groups: int, hit: int, turns: int, loss: int) -> int:
    """The least cost of a guess that makes `groups` groups; `hit` is 1 if it is a candidate.

    At best, the next guess finds one word of each group, and the one after it all the others.
    With two turns left those others are lost, and the figure is exact.
    """
    return (2 * size - hit) * GUESS + (size - groups) * (GUESS if turns > 2 else loss)


@step
def scan(search: Search, node: Node) -> tuple[int, int]:
    """The lowest floor of any guess, and whether that is known to be the node's cost."""
    size, turns = node.rows.size, node.turns
    candidates = np.zeros((node.table.shape[0] + LANES - 1) // LANES * (LANES // 8), np.uint8)
    for row in node.rows:
        set_bit(candidates, row)
    groups = most_groups(search, node.table, node.rows, candidates, 1)
    cost = floor(size, groups, 1, turns, search.loss)
    if cost <= 2 * size * GUESS:  # which no other guess can beat
        return cost, EXACT
    groups = most_groups(search, node.table, node.rows, node.legal, groups + (turns > 2))
    cost = min(cost, floor(size, groups, 0, turns, search.loss))
    return cost, EXACT if turns == 2 or groups == size else SCANNED


@step
def recall(search: Search, group: Any) -> int:
    """Raise a group's cost to what the cache knows, and return the rise."""
    entry = search.cache[(group.key >> 32) & (search.cache.size - 1)]
    if entry.key != group.key:
        return 0
    rise: int = (entry.cost_and_known >> 2) - group.cost
    group.cost, group.known = group.cost + rise, entry.cost_and_known & 3
    return rise


@step
def learn(search: Search, group: Any, cost: int, known: int) -> int:
    """Raise a group's cost, here and in the cache, and return the rise."""
    rise: int = max(cost - group.cost, 0)
    group.cost, group.known = group.cost + rise, known
    entry = search.cache[(group.key >> 32) & (search.cache.size - 1)]
    entry.key, entry.cost_and_known = group.key, group.cost << 2 | known
    return rise


# One guess


@step
def split(search: Search, node: Node, column: int) -> tuple[int, NDArray[Any], Ints]:
    """A guess's floor, its groups of three or more (largest first), and the rows that they span.

    The floor is exact for smaller groups, and for all of them with two turns left.
    """
    table, rows = node.table, node.rows
    sizes = np.zeros(PATTERNS, np.int32)
    large = np.empty(rows.size, np.int64)
    count = found = 0
    for row in rows:
        pattern = table[row, column]
        sizes[pattern] += 1
        found += sizes[pattern] == 1
        large[count] = pattern
        count += sizes[pattern] == 3
    cost = floor(rows.size, found, sizes[WIN], node.turns, search.loss)
    count = count if node.turns > 2 else 0
    for i in range(1, count):
        while i > 0 and sizes[large[i]] > sizes[large[i - 1]]:
            large[i], large[i - 1] = large[i - 1], large[i]
            i -= 1
    groups = np.empty(count, GROUP)
    start = 0
    for i in range(count):
        size, group = sizes[large[i]], groups[i]
        group.start = group.end = start
        group.key, group.cost, group.known = 0, (2 * size - 1) * GUESS, SIZED
        sizes[large[i]] = ~i  # from here on, a negative size names the pattern's group
        start += size
    members = large
    for row in rows:
        if sizes[table[row, column]] < 0:
            group = groups[~sizes[table[row, column]]]
            members[group.end] = row
            group.end += 1
            group.key += search.salts[node.words[row]]
    for i in range(count):
        group = groups[i]
        group.rules = rules_after(search, node, column, members[group.start])
        group.key += (8 * group.rules + node.turns) * 0x5851F42D4C957F2D
    search.meter[WORK_LEFT] -= 300 + 12 * rows.size + 40 * count
    return cost, groups, members


@step
def rules_after(search: Search, node: Node, column: int, row: int) -> int:
    """Hard mode demands the features that a guess turns out to share with the answer."""
    rules = node.rules
    for i in range(PER_WORD if search.hard else 0):
        feature = search.features[node.words[column], i]
        shared = node.holders[feature, row >> 3] >> (row & 7) & 1
        rules |= shared * search.rule_bits[feature]
    return rules


@step
def descend(search: Search, node: Node, group: Any, members: Ints) -> Node:
    """The position in which `group` is left."""
    rows, legal = members[group.start : group.end], node.legal
    if group.rules != node.rules:
        legal = legal.copy()
        for i in range(PER_WORD):
            feature = search.features[node.words[rows[0]], i]
            if search.rule_bits[feature] & group.rules & ~node.rules:
                holders = node.holders[feature]
                for byte in range(legal.size):
                    legal[byte] &= holders[byte]
    search.meter[WORK_LEFT] -= 300
    return Node(node.words, node.table, node.holders, rows, legal, group.rules, node.turns - 1)


@kernel
def survey(search: Search, node: Node, guesses: Bytes, cutoff: int) -> tuple[Ints, Ints, int]:
    """Sort keys for the guesses whose floor is under `cutoff`, all floors, and the next lowest.

    A key ends with its column, and is low for a guess that promises much.
    """
    size = node.rows.size
    groups, pairs = count_groups(search, node, guesses)
    floors = np.empty(groups.size, np.int64)
    for column in range(floors.size):
        cost = floor(size, groups[column], 0, node.turns, search.loss)
        floors[column] = cost if groups[column] > 1 else size * NEVER
    for row in node.rows:
        floors[row] -= GUESS
    keys = np.empty(floors.size, np.int64)
    count, beyond = 0, size * NEVER
    for column in range(floors.size):
        if floors[column] < cutoff:
            promise = 4 * pairs[column] + size * (floors[column] // GUESS)
            keys[count] = promise * COLUMNS + column
            count += 1
        else:
            beyond = min(beyond, floors[column])
    return keys[:count], floors, beyond


@step
def take(keys: Ints, place: int) -> int:
    """The column to try next, given that the keys before `place` are used."""
    if place < ORDERED:
        lowest = place
        for i in range(place + 1, keys.size):
            if keys[i] < keys[lowest]:
                lowest = i
        keys[place], keys[lowest] = keys[lowest], keys[place]
    return int(keys[place] % COLUMNS)


@kernel
def price(search: Search, node: Node, column: int, cutoff: int) -> int:
    """The cost of a guess if it is under `cutoff`, and else a lower bound that is not.

    `total` is a lower bound throughout. It rises by the cache, then by scans, and only then by
    search, and most guesses reach the cutoff before that.
    """
    total, groups, members = split(search, node, column)
    for i in range(groups.size):
        total += recall(search, groups[i])
    for i in range(groups.size):
        group = groups[i]
        if total < cutoff and group.known == SIZED:
            cost, known = scan(search, descend(search, node, group, members))
            total += learn(search, group, cost, known)
    for i in range(groups.size - 1, -1, -1):
        group = groups[i]
        if total >= cutoff or group.known == EXACT:
            continue
        limit = cutoff - total + group.cost
        child = descend(search, node, group, members)
        keys, floors, least = survey(search, child, child.legal, limit)
        if min(keys.size, search.width) * child.rows.size > REPACK_ABOVE:
            child = repack(search, child)
            keys, floors, least = survey(search, child, child.legal, limit)
        for place in range(keys.size):
            if least <= group.cost:
                break
            if place == search.width or search.meter[WORK_LEFT] < 0:
                search.meter[TRUNCATED] = 1
                break
            reply = take(keys, place)
            if floors[reply] < least:
                least = min(least, price(search, child, reply, min(least, limit)))
        total += learn(search, group, least, EXACT if least < limit else SCANNED)
    return total


@kernel
def rank(
    search: Search,
    node: Node,
    order: Ints,
    floors: Ints,
    stand_ins: Ints,
    likings: Ints,
    best: Ints,
) -> None:
    """Improve `best`, a sorted list of `cost * COLUMNS + liking`, with the columns in `order`.

    A guess comes after its stand-in, whose cost is a floor for it. So it is only priced when the
    stand-in made the list or nearly so.
    """
    tried = 0
    for column in order:
        cutoff = (best[-1] - likings[column] + COLUMNS - 1) // COLUMNS
        floors[column] = max(floors[column], floors[stand_ins[column]])
        if floors[column] >= cutoff:
            continue
        tried += stand_ins[column] == column
        if search.meter[WORK_LEFT] < 0 or (stand_ins[column] == column and tried > search.width):
            search.meter[TRUNCATED], floors[column] = 1, NEVER
            continue
        floors[column] = price(search, node, column, cutoff)
        if floors[column] < cutoff:
            place = best.size - 1
            best[place] = floors[column] * COLUMNS + likings[column]
            while place > 0 and best[place] < best[place - 1]:
                best[place], best[place - 1] = best[place - 1], best[place]
                place -= 1
