"""Branch and bound, compiled. docs/methods.md explains the method.

Read it from the bottom: `rank` tries the guesses of the position that was asked about, `price`
values one guess, and the rest are its steps. They call each other, so they share one file (see
`solver.jit`).

Each candidate has a weight, which is 1 if all are equally likely, and rows are kept heaviest first.
The first row of a group is its *head*. The weight of all other rows is what a guess *misses*: the
guess after it cannot find those.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.feedback import PATTERNS, WIN
from solver.jit import kernel, leaf, step
from solver.search import lanes
from solver.search.features import FEATURES, PER_WORD, Features
from solver.search.lanes import LANES
from solver.table import Bytes

Ints = NDArray[np.int64]
Counts = NDArray[np.int32]

# A cost is guesses * GUESS + lost games, summed over the candidates by their weights.
GUESS = 1 << 20  # more than all the weights together
NEVER = 1 << 43  # dearer than any play that wins every game
PLACES = 1 << 18  # a sort key is a figure times this, plus a column or a liking

ROUGH, SCANNED, EXACT = range(3)  # how well a group's cost is known; the first two are floors
GROUP = np.dtype(
    [(name, np.int64) for name in ("start", "end", "weight", "rules", "key", "cost", "known")]
)
ENTRY = np.dtype([("key", np.int64), ("cost_and_known", np.int64)])
METER = np.dtype([("work_left", np.int64), ("truncated", np.bool_)], align=True)

ANYTHING = FEATURES  # a feature that every word has; counts of features come after it
ORDERED = 24  # after this many guesses the best is nearly always known, and order gains nothing
MANY = 800  # rows; with more, a histogram of each guess is quicker than comparing every pair
SIFT_ABOVE = 140  # rows; with more, noting the patterns is quicker than comparing every pair
SELDOM_SETTLED = 28  # rows; a scan of so many gives only a floor, which needs a cutoff to be of use
REPACK_ABOVE = 16_000  # guesses to try, times candidates
REPACK_AFTER = 50  # units of work for each legal guess, which is about what repacking takes
BLAME = 4096  # for a lost group, shared among its rows
LIGHT = 8  # a row is light if its group's mean weight is more than this many times its own
NOTES = 4 * LANES  # that a sheet keeps, unless it is given room for more
NOTED_SHEET = 100  # rows that a sheet needs to keep notes,
NOTED_GROUP = 24  # and that a group needs to be noted


class Search(NamedTuple):
    """What stays the same throughout one search."""

    features: Features  # of each word in the pool
    salts: Ints  # a random number for each word in the pool
    rule_bits: Ints  # of each feature
    hard: bool
    loss: int  # what a lost game costs on top of its six guesses
    width: int  # how many guesses are tried at a node
    meter: Any  # one METER
    cache: NDArray[Any]  # of ENTRY; its length is a power of two
    blame: Ints  # for each word in the pool, its shares of the groups that had no sure win
    # Room to work in, so that pricing a guess allocates nothing.
    sizes: Counts  # by pattern; all zero between calls
    chosen: Bytes  # a bitset of rows; all zero between calls
    allowed: Bytes  # a bitset of the columns that a scan may try; hard mode only
    offsets: Ints  # for each row of a scan, where it begins in the table
    scaled: Bytes  # and its weight, scaled to fit a lane
    seen: Bytes  # for each lane, a bitset of patterns: its first bytes side by side, and so on
    block: Bytes  # a block of lanes for each row of a survey and three more, or for `rule_out`
    missed: Counts  # by lane, for one block or for all the notes
    groups: NDArray[Any]  # for each number of turns left, the GROUPs of the guess being priced
    members: Ints  # likewise, their rows


class Sheet(NamedTuple):
    """Guesses packed side by side. A position and those below it share one."""

    words: Ints  # the word of each column; column i is also the candidate of row i
    weights: Ints  # of each row, falling
    table: Bytes  # the pattern of each candidate (a row) under each guess (a column)
    reach: Ints  # for each block of lanes, the most groups that a guess in it can make
    holders: Bytes  # for each feature, a bitset of the columns that have it; hard mode only
    notes: Bytes  # by block of notes, row and lane: 1 if the row was in that note's group
    most_heads: Counts  # by note; after the last comes how many notes have been made
    noted_rules: Ints  # by note, the rules of its group


class Node(NamedTuple):
    """A position."""

    sheet: Sheet
    rows: Ints  # the candidates that are left
    weight: int  # of them all
    legal: Bytes  # a bitset of the columns that may be guessed
    rules: int  # the features that hard mode demands, as rule bits
    turns: int


class Survey(NamedTuple):
    """A first look at every guess of a node."""

    keys: Ints  # for the guesses that may beat the cutoff; the lowest promises the most
    groups: Counts  # by column
    floors: Ints  # by column
    beyond: int  # the lowest floor of the other guesses
    legal: int  # how many guesses there are in all


@leaf
def spend(search: Search, work: int) -> None:
    """A unit of work is about one comparison of two blocks of lanes."""
    search.meter[0].work_left -= work


@leaf
def bitset_bytes(bits: int) -> int:
    """Bitsets are padded so that they can be read in lanes."""
    return (bits + 8 * LANES - 1) // (8 * LANES) * LANES


@leaf
def set_bit(bitset: Bytes, bit: int) -> None:
    bitset[bit >> 3] |= 1 << (bit & 7)


# Stand-ins: most guesses tell no more than some other guess does


@leaf
def first_holder(holders: Bytes, features: Features, count: int) -> int:
    """The first of `count` words that has all of `features`, or -1."""
    for start in range(0, bitset_bytes(count), LANES):
        found = lanes.fill(255)
        for i in range(PER_WORD + 1):
            row = lanes.load(holders, features[i] * holders.shape[1] + start)
            found = lanes.common_bits(found, row)
        if lanes.any_above(found, lanes.fill(0)):
            return int(8 * start + lanes.first_bit(found))
    return -1


@step
def telling_features(search: Search, words: Ints, candidates: int) -> tuple[Features, Counts]:
    """What a stand-in for each word has to have, and how many of the word's features tell.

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
    asks = np.empty((words.size, PER_WORD + 1), np.uint16)
    weights = np.zeros(words.size, np.int32)
    for place in range(words.size):
        weight, features = 0, search.features[words[place]]
        for i in range(PER_WORD):
            asks[place, i] = feature = held[features[i]]
            weight += feature != ANYTHING
        asks[place, PER_WORD] = ANYTHING + 1 + weight if search.hard else ANYTHING
        weights[place] = weight
    return asks, weights


@step
def falling_order(counts: Counts) -> Ints:
    """The places of `counts`, none of which is above PATTERNS, highest first. It is stable."""
    starts = np.zeros(PATTERNS + 1, np.int64)
    for count in counts:
        starts[count] += 1
    end = 0
    for count in range(PATTERNS, -1, -1):
        starts[count], end = end, end + starts[count]
    order = np.zeros(counts.size, np.int64)
    for place in range(counts.size):
        order[starts[counts[place]]] = place
        starts[counts[place]] += 1
    return order


@kernel
def find_stand_ins(search: Search, words: Ints, candidates: int) -> Ints:
    """For each word, the place of one that is at least as good a guess; its own if it must stay.

    The first words are the candidates, and all stay. A guess that has every telling feature of
    another tells at least as much. Words are taken in falling order of telling features, so a
    word's stand-in is among those already kept.
    """
    asks, weights = telling_features(search, words, candidates)
    for place in range(candidates):
        weights[place] = PATTERNS
    stand_ins, kept = np.zeros(words.size, np.int64), np.zeros(words.size, np.int64)
    holders = np.zeros((ANYTHING + PER_WORD + 2, bitset_bytes(words.size)), np.uint8)
    count = 0
    for place in falling_order(weights):
        holder = first_holder(holders, asks[place], count) if place >= candidates else -1
        if holder < 0:
            set_bit(holders[ANYTHING], count)
            for feature in asks[place]:
                set_bit(holders[feature], count)
            holder, kept[count] = count, place
            count += 1
        stand_ins[place] = kept[holder]
    spend(search, 50 * words.size)
    return stand_ins


# Sheets


@leaf
def notes_for(rows: int) -> int:
    """How many notes a new sheet keeps."""
    return NOTES if rows >= NOTED_SHEET else 0


@leaf
def sheet_bytes(rows: int, columns: int) -> int:
    """The space that a table and its notes take, with some to spare for aligning them."""
    return rows * ((columns + LANES - 1) // LANES * LANES + notes_for(rows)) + LANES


@kernel
def new_node(
    search: Search, space: Bytes, words: Ints, groups: Counts, weights: Ints, rules: int, turns: int
) -> Node:
    """A node with a sheet of its own in `space`, whose table is yet to be filled in.

    The first words have `weights`, and are the candidates. Those that have `groups` are legal.
    """
    size, width = weights.size, (words.size + LANES - 1) // LANES * LANES
    notes = notes_for(size)
    skip = -np.int64(space.ctypes.data) % LANES  # aligned loads are twice as fast
    table = space[skip : skip + size * width].reshape((size, width))
    reach, legal = np.zeros(width // LANES, np.int64), np.zeros(bitset_bytes(width), np.uint8)
    for column in range(groups.size):
        reach[column // LANES] = max(reach[column // LANES], groups[column])
        set_bit(legal, column)
    holders = np.zeros((FEATURES if search.hard else 0, legal.size), np.uint8)
    for column in range(words.size if search.hard else 0):
        for i in range(PER_WORD):
            set_bit(holders[search.features[words[column], i]], column)
    rows, weight = np.zeros(size, np.int64), 0
    for row in range(size):
        rows[row] = row
        weight += weights[row]
    room, most_heads = space[skip + size * width :], np.zeros(notes + 1, np.int32)
    sheet = Sheet(
        words, weights, table, reach, holders, room, most_heads, np.zeros(notes, np.int64)
    )
    return Node(sheet, rows, weight, legal, rules, turns)


@kernel
def pack_order(node: Node, groups: Counts) -> Ints:
    """The legal columns: candidates, then the others by falling groups, so scans end early."""
    counts, legal = np.zeros(groups.size, np.int32), 0
    for column in range(groups.size):
        counts[column] = groups[column]
        legal += groups[column] > 0
    for row in node.rows:
        counts[row] = PATTERNS  # more than a guess can make, since some patterns never occur
    return falling_order(counts)[:legal]


@step
def repack(search: Search, node: Node, groups: Counts) -> tuple[Node, Ints]:
    """The same position on a smaller sheet: legal guesses only, and none that has a stand-in.

    It also gives the old column of each new one.
    """
    columns, size = pack_order(node, groups), node.rows.size
    words, reach = np.zeros(columns.size, np.int64), np.zeros(columns.size, np.int32)
    for i in range(columns.size):
        words[i] = node.sheet.words[columns[i]]
    stand_ins = find_stand_ins(search, words, size)
    count = 0
    for i in range(stand_ins.size):
        columns[count], words[count], reach[count] = columns[i], words[i], groups[columns[i]]
        count += stand_ins[i] == i
    weights = np.zeros(size, np.int64)
    for row in range(size):
        weights[row] = node.sheet.weights[columns[row]]
    space = np.empty(sheet_bytes(size, count), np.uint8)
    new = new_node(search, space, words[:count], reach[:count], weights, node.rules, node.turns)
    for row in range(size):
        source, target = node.sheet.table[columns[row]], new.sheet.table[row]
        for i in range(count):
            target[i] = source[np.uint64(columns[i])]
    spend(search, size * count + 6 * groups.size)
    return new, columns[:count]


@step
def renumber(keys: Ints, floors: Ints, columns: Ints) -> tuple[Ints, Ints]:
    """A survey's keys and floors for a repacked sheet, which has kept only `columns`."""
    promises = np.zeros(floors.size, np.int64)
    for key in keys:
        promises[key % PLACES] = key // PLACES
    new_floors, count = np.zeros(columns.size, np.int64), 0
    for column in range(columns.size):
        new_floors[column] = floors[columns[column]]
        if promises[columns[column]]:
            keys[count] = promises[columns[column]] * PLACES + column
            count += 1
    return keys[:count], new_floors


# Scans: every guess at once, a lane each


@leaf
def heads(search: Search, node: Node, i: int, start: int, allowed: Any) -> Any:
    """1 for each allowed guess of a block under which row `i` differs from every row before it."""
    table, offsets = node.sheet.table, search.offsets
    mine = lanes.load(table, offsets[np.uint64(i)] + start)
    lanes.prefetch(table, offsets[np.uint64(i)] + start + LANES)  # for the next block
    for j in range(i):
        theirs = lanes.load(table, offsets[j] + start)
        allowed = lanes.lesser(allowed, lanes.differing_bits(mine, theirs))
    return allowed


@leaf
def sift(search: Search, node: Node, i: int, start: int, allowed: Any) -> Any:
    """As `heads`, from the patterns that `search.seen` holds. It adds row `i` to them."""
    mine = lanes.load(node.sheet.table, search.offsets[np.uint64(i)] + start)
    lanes.prefetch(node.sheet.table, search.offsets[np.uint64(i)] + start + LANES)
    known = lanes.fill(0)
    for byte in range(PATTERNS // 8 + 1):
        seen, bit = lanes.load(search.seen, byte * LANES), lanes.bit_in(mine, byte)
        known = lanes.either_bits(known, lanes.common_bits(seen, bit))
        lanes.store(search.seen, byte * LANES, lanes.either_bits(seen, bit))
    return lanes.add_unless(lanes.fill(0), allowed, known)


@leaf
def scale(search: Search, node: Node, limit: int) -> tuple[int, int]:
    """Fit `limit` into a lane, and round the weights down with it into `search.scaled`.

    It gives that limit, and the first row by which a guess can have missed so much.
    """
    bar, first, most = min(limit, 255), 1, 0
    factor = (bar << 20) // limit
    for i in range(1, node.rows.size):
        weight = min(node.sheet.weights[np.uint64(node.rows[i])] * factor >> 20, 255)
        search.scaled[i] = weight
        most += weight
        first += most < bar
    return bar, first


@leaf
def may_miss_less(
    search: Search, node: Node, start: int, allowed: Any, bar: int, first: int
) -> bool:
    """False once every guess of a block is seen to miss `bar` or more, as most soon are.

    It finds heads as `heads` does, but for two rows at once, which halves what it has to load.
    """
    table, offsets = node.sheet.table, search.offsets
    missed = lanes.add_unless(lanes.fill(0), lanes.fill(255), allowed)
    for i in range(node.rows.size % 2, node.rows.size, 2):
        here, after = np.uint64(i), np.uint64(i + 1)
        one = lanes.load(table, offsets[here] + start)
        two = lanes.load(table, offsets[after] + start)
        lanes.prefetch(table, offsets[here] + start + LANES)
        lanes.prefetch(table, offsets[after] + start + LANES)
        one_heads, two_heads = allowed, lanes.differing_bits(one, two)
        for j in range(i):
            theirs = lanes.load(table, offsets[j] + start)
            one_heads = lanes.lesser(one_heads, lanes.differing_bits(one, theirs))
            two_heads = lanes.lesser(two_heads, lanes.differing_bits(two, theirs))
        missed = lanes.add_unless(missed, lanes.fill(search.scaled[here]), one_heads)
        missed = lanes.add_unless(missed, lanes.fill(search.scaled[after]), two_heads)
        if i + 1 >= first and not lanes.any_above(lanes.fill(bar), missed):
            spend(search, (i + 1) * (i + 14) // 2)
            return False
    spend(search, node.rows.size * (node.rows.size + 11) // 2)
    return True


@leaf
def ends_run(node: Node, i: int) -> bool:
    """Rows of one weight are counted in a lane, and weighed together when their run ends."""
    rows, weights = node.rows, node.sheet.weights
    return bool(i + 1 == rows.size or weights[rows[i + 1]] != weights[rows[i]] or i % 128 == 127)


@leaf
def weigh_block(search: Search, node: Node, start: int, allowed: Any) -> None:
    """Set `search.missed` to what each guess of a block misses; everything, if not allowed."""
    for lane in range(LANES):
        search.missed[lane] = 0
    size, run = node.rows.size, lanes.fill(0)
    for byte in range(search.seen.size if size > SIFT_ABOVE else 0):
        search.seen[byte] = 0
    for i in range(size):
        if size > SIFT_ABOVE:
            new = sift(search, node, i, start, allowed)
        else:
            new = heads(search, node, i, start, allowed)
        run = lanes.add_unless(run, lanes.fill(1), new)
        if ends_run(node, i):
            lanes.add_into(search.missed, 0, run, node.sheet.weights[node.rows[i]])
            run = lanes.fill(0)
    spend(search, size * min(size, SIFT_ABOVE) // 2)


@leaf
def count_twins(block: Bytes, size: int) -> None:
    """Replace each pattern in a block by its twins: the rows before it that have it too, up to 255.

    It takes four rows at once, which quarters what it has to load, so `block` has spare rows.
    """
    for i in range((size - 1) // 4 * 4 * LANES, -1, -4 * LANES):
        a, b = lanes.load(block, i), lanes.load(block, i + LANES)
        c, d = lanes.load(block, i + 2 * LANES), lanes.load(block, i + 3 * LANES)
        none = lanes.fill(0)
        of_a, of_b = none, lanes.count_equal(none, b, a)
        of_c = lanes.count_equal(lanes.count_equal(none, c, a), c, b)
        of_d = lanes.count_equal(lanes.count_equal(lanes.count_equal(none, d, a), d, b), d, c)
        for first in range(0, i, 255 * LANES):  # as many rows as a lane can count
            like_a = like_b = like_c = like_d = none
            for j in range(first, min(first + 255 * LANES, i), LANES):
                theirs = lanes.load(block, j)
                like_a = lanes.count_equal(like_a, a, theirs)
                like_b = lanes.count_equal(like_b, b, theirs)
                like_c = lanes.count_equal(like_c, c, theirs)
                like_d = lanes.count_equal(like_d, d, theirs)
            of_a, of_b = lanes.add(of_a, like_a), lanes.add(of_b, like_b)
            of_c, of_d = lanes.add(of_c, like_c), lanes.add(of_d, like_d)
        lanes.store(block, i, of_a)
        lanes.store(block, i + LANES, of_b)
        lanes.store(block, i + 2 * LANES, of_c)
        lanes.store(block, i + 3 * LANES, of_d)


@leaf
def count_groups(search: Search, node: Node, groups: Counts, missed: Counts, pairs: Counts) -> None:
    """For each legal guess: its groups, what it misses, and the pairs of rows that share a group.

    A pair counts for the weight of its lighter row.
    """
    table, rows, width, block = node.sheet.table, node.rows, groups.size, search.block
    for start in range(0, width, LANES):
        allowed = lanes.load_bits(node.legal, start)
        if not lanes.any_above(allowed, lanes.fill(0)):
            continue
        for i in range(rows.size):
            lanes.store(block, i * LANES, lanes.load(table, rows[i] * width + start))
            lanes.prefetch(table, rows[i] * width + start + LANES)
        count_twins(block, rows.size)
        found, run, paired = lanes.fill(0), lanes.fill(0), lanes.no_sums()
        for i in range(rows.size):
            twins = lanes.load(block, i * LANES)
            found = lanes.add_unless(found, allowed, twins)
            run = lanes.add(run, lanes.lesser(twins, allowed))
            paired = lanes.add_to_sums(paired, twins)
            if ends_run(node, i):
                lanes.add_into(missed, start, run, node.sheet.weights[rows[i]])
                lanes.add_into(pairs, start, paired, node.sheet.weights[rows[i]])
                run, paired = lanes.fill(0), lanes.no_sums()
        lanes.add_into(groups, start, found, 1)
        spend(search, rows.size * (rows.size + 16))


@leaf
def tally_groups(search: Search, node: Node, groups: Counts, missed: Counts, pairs: Counts) -> None:
    """The same figures from a histogram of each guess, which is quicker for very many rows."""
    sizes = search.sizes
    for column in range(groups.size):
        if node.legal[column >> 3] >> (column & 7) & 1:
            behind = paired = 0
            for row in node.rows:
                pattern = node.sheet.table[np.uint64(row), column]
                twins, weight = sizes[pattern], node.sheet.weights[np.uint64(row)]
                sizes[pattern] = twins + 1
                behind += weight * (twins > 0)
                paired += weight * twins
            missed[column], pairs[column] = behind, min(paired, 2**31 - 1)
            for pattern in range(PATTERNS):
                groups[column] += sizes[pattern] > 0
                sizes[pattern] = 0
            spend(search, 5 * node.rows.size)


# Floors


@leaf
def floor(search: Search, node: Node, missed: int, own: int) -> int:
    """The least cost of a guess that misses so much; `own` is its weight, if it is a candidate.

    At best, the next guess finds the head of each group, and the one after it all the others.
    With two turns left those others are lost, and the figure is exact.
    """
    return (2 * node.weight - own) * GUESS + missed * (GUESS if node.turns > 2 else search.loss)


@leaf
def too_much(search: Search, node: Node, own: int, cutoff: int) -> int:
    """The least that a guess can miss and have its floor reach `cutoff`, or all that it can."""
    short = max(cutoff - floor(search, node, 0, own), 0)
    limit = (short + GUESS - 1) // GUESS if node.turns > 2 else -(-short // search.loss)
    return int(min(limit, node.weight - node.sheet.weights[node.rows[0]]))


@leaf
def fewest_groups(node: Node, limit: int) -> int:
    """How many groups it takes to miss less than `limit`, even if the heaviest rows head them."""
    groups, missed = node.rows.size, 0
    while missed < limit:
        groups -= 1
        missed += node.sheet.weights[node.rows[groups]]
    return groups + 1


@leaf
def best_of_block(search: Search, node: Node, start: int, candidates: bool) -> tuple[int, int]:
    """The lowest floor in the block that was just weighed, and its column."""
    missed, column = search.missed, start
    if candidates:
        cost = NEVER
        for row in node.rows:
            if start <= row < start + LANES:
                mine = floor(search, node, missed[row - start], node.sheet.weights[row])
                if mine < cost:
                    cost, column = mine, row
        return cost, column
    least = missed[0]
    for lane in range(LANES):
        least = min(least, missed[lane])
    while missed[column - start] != least:
        column += 1
    return floor(search, node, least, 0), column


@leaf
def lowest_floor(
    search: Search, node: Node, guesses: Bytes, own: int, cutoff: int
) -> tuple[int, int]:
    """The lowest floor of `guesses`, with its column if it is under `cutoff`.

    They are the candidates, of which the heaviest weighs `own`, or else `own` is 0.
    """
    limit = too_much(search, node, own, cutoff)
    cost, column = floor(search, node, limit, own), -1
    start, end = 0, min(node.sheet.table.shape[1], 8 * guesses.size)
    while start < end and limit > 0:  # once more for each lower limit
        groups, (bar, first) = fewest_groups(node, limit), scale(search, node, limit)
        found, screened = cost, first < node.rows.size <= SIFT_ABOVE
        while start < end and found >= cost:
            block, start = start, start + LANES
            if node.sheet.reach[np.uint64(block) // np.uint64(LANES)] < groups:
                continue
            allowed = lanes.load_bits(guesses, block)
            if not lanes.any_above(allowed, lanes.fill(0)):
                continue
            if not screened or may_miss_less(search, node, block, allowed, bar, first):
                weigh_block(search, node, block, allowed)
                found, its_column = best_of_block(search, node, block, own > 0)
                column = its_column if found < cost else column
        cost = min(cost, found)
        limit = too_much(search, node, own, cost)
    return cost, column


@leaf
def leaves_pairs(search: Search, node: Node, column: int) -> bool:
    """Whether no group of a guess has more than two rows, so that its floor is its cost."""
    largest = 0
    for row in node.rows:
        pattern = node.sheet.table[row, column]
        search.sizes[pattern] += 1
        largest = max(largest, search.sizes[pattern])
    for row in node.rows:
        search.sizes[node.sheet.table[row, column]] = 0
    return largest <= 2


@leaf
def scan(search: Search, node: Node, cutoff: int) -> tuple[int, int]:
    """The lowest floor of any guess, and how well that gives the cost. It stops at `cutoff`."""
    for i in range(node.rows.size):
        set_bit(search.chosen, node.rows[i])
        search.offsets[i] = node.rows[i] * node.sheet.table.shape[1]
    cost, column = NEVER, -1
    for own in (node.sheet.weights[node.rows[0]], 0):
        guesses = search.chosen if own else node.legal
        found, its_column = lowest_floor(search, node, guesses, own, min(cost, cutoff))
        if found < cost:
            cost, column = found, its_column
    for row in node.rows:
        search.chosen[row >> 3] = 0
    spend(search, 300)
    if cost >= cutoff:
        return cost, ROUGH
    return cost, EXACT if node.turns == 2 or leaves_pairs(search, node, column) else SCANNED


@kernel
def survey(search: Search, node: Node, cutoff: int) -> Survey:
    """Put a floor under every guess. One that tells nothing is never worth playing."""
    width = node.sheet.table.shape[1]
    figures = np.zeros((3, width), np.int32)
    groups, missed, pairs = figures[0], figures[1], figures[2]
    if node.rows.size <= MANY:
        count_groups(search, node, groups, missed, pairs)
    else:
        tally_groups(search, node, groups, missed, pairs)
    floors, keys = np.empty(width, np.int64), np.empty(width, np.int64)
    legal = 0
    for column in range(width):
        floors[column] = floor(search, node, missed[column], 0) if groups[column] > 1 else NEVER
        legal += groups[column] > 0
    for row in node.rows:
        floors[row] -= node.sheet.weights[row] * GUESS
    count, beyond = 0, NEVER
    for column in range(width):
        if floors[column] < cutoff:
            promise = 4 * pairs[column] + node.rows.size * (floors[column] // GUESS)
            keys[count] = promise * PLACES + column
            count += 1
        else:
            beyond = min(beyond, floors[column])
    spend(search, 500 + 3 * width)
    return Survey(keys[:count], groups, floors, beyond, legal)


# The cache: one entry for each place, which the newest overwrites


@leaf
def recall(search: Search, group: Any) -> int:
    """Set a group's cost to what the cache knows, and return the rise."""
    entry = search.cache[(group.key >> 32) & (search.cache.size - 1)]
    if entry.key != group.key:
        return 0
    rise: int = (entry.cost_and_known >> 2) - group.cost
    group.cost, group.known = group.cost + rise, entry.cost_and_known & 3
    return rise


@leaf
def learn(search: Search, group: Any, cost: int, known: int) -> int:
    """Raise a group's cost, here and in the cache, and return the rise."""
    rise: int = max(cost - group.cost, 0)
    group.cost, group.known = group.cost + rise, known
    entry = search.cache[(group.key >> 32) & (search.cache.size - 1)]
    entry.key, entry.cost_and_known = group.key, group.cost << 2 | known
    return rise


# Notes: what a scan showed of one group holds for any other, as far as the two overlap


@leaf
def is_noteworthy(node: Node, group: Any) -> bool:
    """Small groups are soon scanned, and with two turns left a floor counts lost games."""
    large: bool = group.end - group.start >= NOTED_GROUP
    return large and node.sheet.most_heads.size > 1 and node.turns > 3


@leaf
def take_note(node: Node, cost: int) -> None:
    """Keep the rows of a scanned node, and the most that the heads of any guess can weigh."""
    notes, most_heads = node.sheet.notes, node.sheet.most_heads
    place, block_bytes = most_heads[-1] % (most_heads.size - 1), node.sheet.weights.size * LANES
    start = place // LANES * block_bytes
    if place % LANES == 0:  # a new block, or the oldest, which makes way
        for offset in range(start, start + block_bytes, LANES):
            lanes.store(notes, offset, lanes.fill(0))
    for row in node.rows:
        notes[start + row * LANES + place % LANES] = 1
    most_heads[place] = 3 * node.weight - cost // GUESS
    most_heads[-1] += 1
    node.sheet.noted_rules[place] = node.rules


@leaf
def consult_notes(search: Search, node: Node, group: Any) -> int:
    """Raise a group's floor with no scan, and return the rise.

    Of the rows that it shares with a note, every guess misses all but that note's most heads.
    In hard mode, that holds only if the group is bound by all of the note's rules.
    """
    rows, sheet = search.members[node.turns, group.start : group.end], node.sheet
    count, missed = min(sheet.most_heads[-1], sheet.most_heads.size - 1), search.missed
    for note in range(count):
        missed[note] = -sheet.most_heads[note]
    first, rows = 0, rows[: heavy_part(node, rows, group.weight)[0]]
    while first < rows.size:  # a run of one weight at a time, short enough to count in a lane
        weight, end = sheet.weights[rows[first]], first + 1
        while end < min(rows.size, first + 255) and sheet.weights[rows[end]] == weight:
            end += 1
        for note in range(0, count, LANES):
            shared, start = lanes.fill(0), note * sheet.weights.size
            for row in rows[first:end]:
                shared = lanes.add(shared, lanes.load(sheet.notes, start + row * LANES))
            lanes.add_into(missed, note, shared, weight)
        spend(search, (count // LANES + 1) * (2 * (end - first) + 20))
        first = end
    most = np.int32(0)
    for note in range(count):
        most = max(most, missed[note] * (sheet.noted_rules[note] & ~group.rules == 0))
    rise: int = max((2 * group.weight - sheet.weights[rows[0]] + most) * GUESS - group.cost, 0)
    group.cost += rise
    return rise


# One guess


@leaf
def rules_after(search: Search, node: Node, column: int, row: int) -> int:
    """Hard mode demands the features that a guess turns out to share with the answer."""
    rules = node.rules
    for i in range(PER_WORD if search.hard else 0):
        feature = search.features[node.sheet.words[column], i]
        shared = node.sheet.holders[feature, row >> 3] >> (row & 7) & 1
        rules |= shared * search.rule_bits[feature]
    return rules


@leaf
def split(search: Search, node: Node, column: int) -> tuple[int, int]:
    """A guess's floor, and how many groups may cost more than that allows for.

    Those have three rows or more, and go into `search.groups`, smallest first.
    """
    patterns, sizes, large = node.sheet.table[:, column], search.sizes, search.members[0]
    count = missed = 0
    for row in node.rows:
        pattern = patterns[np.uint64(row)]
        sizes[pattern] = size = sizes[pattern] + 1
        missed += node.sheet.weights[np.uint64(row)] * (size > 1)
        large[count] = pattern
        count += size == 3 and node.turns > 2
    cost = floor(search, node, missed, node.sheet.weights[column] if sizes[WIN] else 0)
    for i in range(1, count):
        while i > 0 and sizes[large[i]] < sizes[large[i - 1]]:
            large[i], large[i - 1] = large[i - 1], large[i]
            i -= 1
    gather(search, node, column, large[:count])
    for pattern in range(PATTERNS):
        sizes[pattern] = 0
    spend(search, 400 + 10 * node.rows.size + 50 * count)
    return cost, count


@leaf
def gather(search: Search, node: Node, column: int, patterns: Ints) -> None:
    """Fill in a group for each of `patterns`. Its key is a hash of its words, rules and turns."""
    groups, members, sizes = search.groups[node.turns], search.members[node.turns], search.sizes
    start = 0
    for i in range(patterns.size):
        size, group = sizes[patterns[i]], groups[i]
        group.start = group.end = start
        group.key, group.weight, group.known = 0, 0, ROUGH
        sizes[patterns[i]] = ~i  # from here on, a negative size names the pattern's group
        start += size
    for row in node.rows:
        mark = sizes[node.sheet.table[row, column]]
        if mark < 0:
            home = groups[~mark]
            members[home.end] = row
            home.end += 1
            home.weight += node.sheet.weights[row]
            home.key += search.salts[node.sheet.words[row]]
    for i in range(patterns.size):
        head = members[groups[i].start]
        groups[i].cost = (2 * groups[i].weight - node.sheet.weights[head]) * GUESS
        groups[i].rules = rules_after(search, node, column, head)
        groups[i].key += (8 * groups[i].rules + node.turns) * 0x5851F42D4C957F2D


@leaf
def restrict(search: Search, node: Node, group: Any, legal: Bytes) -> None:
    """Fill `legal` with the columns that hard mode allows once `group` is left."""
    word = node.sheet.words[search.members[node.turns, group.start]]
    for byte in range(legal.size):
        legal[byte] = node.legal[byte]
    for i in range(PER_WORD):
        feature = search.features[word, i]
        if search.rule_bits[feature] & group.rules & ~node.rules:
            holders = node.sheet.holders[feature]
            for byte in range(legal.size):
                legal[byte] &= holders[byte]


@step
def descend(search: Search, node: Node, group: Any) -> Node:
    """The position in which `group` is left."""
    rows, legal = search.members[node.turns, group.start : group.end], node.legal
    if group.rules != node.rules:
        legal = np.empty(legal.size, np.uint8)
        restrict(search, node, group, legal)
    return Node(node.sheet, rows, group.weight, legal, group.rules, node.turns - 1)


@leaf
def heavy_part(node: Node, rows: Ints, weight: int) -> tuple[int, int]:
    """How many of `rows`, which have `weight`, are not light; and what those weigh."""
    count, heavy = rows.size, weight
    while count > 3 and node.sheet.weights[rows[count - 1]] * LIGHT * rows.size < weight:
        count -= 1
        heavy -= node.sheet.weights[rows[count]]
    return count, heavy


@leaf
def scan_group(search: Search, node: Node, group: Any, cutoff: int) -> int:
    """Raise a group's floor by a scan, and return the rise.

    A noteworthy group is scanned past `cutoff`, which pays off later, but without its light rows.
    At best, the next guess finds one of those, and the guess after it the others.
    """
    # As `descend` does, but on borrowed room: this is where the time goes.
    rows, legal = search.members[node.turns, group.start : group.end], node.legal
    if group.rules != node.rules:
        legal = search.allowed[: legal.size]
        restrict(search, node, group, legal)
    noteworthy = is_noteworthy(node, group)
    count, weight = (
        heavy_part(node, rows, group.weight) if noteworthy else (rows.size, group.weight)
    )
    child = Node(node.sheet, rows[:count], weight, legal, group.rules, node.turns - 1)
    cost, known = scan(search, child, NEVER if noteworthy else cutoff)
    if noteworthy:
        take_note(child, cost)
    if count < rows.size:
        cost += (2 * (group.weight - weight) - node.sheet.weights[rows[count]]) * GUESS
        known = SCANNED
    return learn(search, group, cost, known)


@leaf
def most_underrated(node: Node, groups: NDArray[Any]) -> int:
    """The noteworthy group that is likeliest to repay a scan, since notes said little of it.

    That is the one whose floor is furthest under what a scan usually gives a group of its size.
    """
    chosen, widest_gap = groups.size - 1, -np.inf
    for i in range(groups.size):
        group = groups[i]
        if group.known == ROUGH and is_noteworthy(node, group):
            usual_mean = 3 - 2.8 * (group.end - group.start) ** -0.38  # a rough fit
            gap = usual_mean - group.cost / (group.weight * GUESS)
            if gap > widest_gap:
                chosen, widest_gap = i, gap
    return int(chosen)


@leaf
def quick_floor(search: Search, node: Node, column: int, cutoff: int) -> tuple[int, int]:
    """`split`, with the floor raised by the cache, notes and scans until it reaches `cutoff`."""
    total, count = split(search, node, column)
    groups = search.groups[node.turns]
    for i in range(count):
        total += recall(search, groups[i])
    for i in range(count - 1, -1, -1):
        if total < cutoff and groups[i].known == ROUGH and is_noteworthy(node, groups[i]):
            total += consult_notes(search, node, groups[i])
    nothing_to_beat = cutoff > NEVER // 2 and node.turns > 3
    for i in range(count):
        group = groups[i]
        if total >= cutoff or (nothing_to_beat and group.end - group.start >= SELDOM_SETTLED):
            break
        if is_noteworthy(node, group) and not nothing_to_beat:
            group = groups[most_underrated(node, groups[:count])]
        if group.known == ROUGH:
            total += scan_group(search, node, group, cutoff - total + group.cost)
    return total, count


# Lost groups: where a part of a group has no sure win, the group has none


@leaf
def rule_out(search: Search, node: Node, floors: Ints) -> None:
    """The guess that was just priced leaves a group with no sure win. Rule out those like it.

    They keep that group together, and in hard mode bind it by at least the same rules.
    """
    groups, lost = search.groups[node.turns], 0
    while groups[lost].cost < NEVER:
        lost += 1
    rows = search.members[node.turns, groups[lost].start : groups[lost].end]
    for row in rows:
        search.blame[node.sheet.words[row]] += BLAME // rows.size
    table, width = node.sheet.table, node.sheet.table.shape[1]
    binding = search.allowed[: node.legal.size]
    restrict(search, node, groups[lost], binding)
    for start in range(0, width, LANES):
        alike, i = lanes.load_bits(binding, start), 1
        while i < rows.size and lanes.any_above(alike, lanes.fill(0)):
            one, other = rows[0] * width + start, rows[i] * width + start
            differing = lanes.differing_bits(lanes.load(table, one), lanes.load(table, other))
            alike, i = lanes.add_unless(lanes.fill(0), alike, differing), i + 1
        spend(search, 10 + 3 * i)
        if lanes.any_above(alike, lanes.fill(0)):
            lanes.store(search.block, 0, alike)
            theirs = floors[start : start + LANES]
            for lane in range(theirs.size):
                theirs[lane] = NEVER if search.block[lane] else theirs[lane]
            spend(search, 30)


@step
def most_blamed(search: Search, node: Node) -> Node:
    """A node with only the rows that have more than their share of blame, or all if those are few.

    A guess that loses often does so on these alone. That is quicker to show, and rules out more.
    """
    blame = 0
    for row in node.rows:
        blame += search.blame[node.sheet.words[row]]
    rows, count, weight = np.zeros(node.rows.size, np.int64), 0, 0
    for row in node.rows:
        if search.blame[node.sheet.words[row]] * rows.size > blame:
            rows[count] = row
            count, weight = count + 1, weight + node.sheet.weights[row]
    if count <= 3:
        return node
    return Node(node.sheet, rows[:count], weight, node.legal, node.rules, node.turns)


# One position: its guesses in turn


@leaf
def take(keys: Ints, place: int, tried: int) -> int:
    """The column to try next, given that the keys before `place` are used, and `tried` priced."""
    if tried < ORDERED:
        rest, least, lowest = keys[place:], keys[place], place
        for i in range(rest.size):
            least = min(least, rest[i])
        while keys[lowest] != least:
            lowest += 1
        keys[place], keys[lowest] = least, keys[place]
    return int(keys[place] % PLACES)


@leaf
def keep_under(keys: Ints, floors: Ints, cutoff: int) -> int:
    """Move the keys of guesses whose floor is under `cutoff` to the front, and count them."""
    count = 0
    for key in keys:
        keys[count] = key
        count += floors[key & PLACES - 1] < cutoff
    return count


@leaf
def must_stop(search: Search, tried: int) -> bool:
    """Whether a node may try no more guesses. If so, the search proves nothing."""
    stop: bool = tried >= search.width or search.meter[0].work_left < 0
    search.meter[0].truncated |= stop
    return stop


@step
def price(search: Search, node: Node, column: int, cutoff: int) -> int:
    """The cost of a guess if it is under `cutoff`, and else a floor that is not.

    `total` is a floor throughout. It rises by the cache, notes and scans, and only then by search,
    and most guesses reach the cutoff before that. The search of a group stays in this function,
    since numba lets a function call itself but not two call each other.
    """
    total, count = quick_floor(search, node, column, cutoff)
    for i in range(count):
        group = search.groups[node.turns, i]
        if total >= cutoff or group.known == EXACT:
            continue
        limit, child = cutoff - total + group.cost, descend(search, node, group)
        keys, groups, floors, least, legal = survey(search, child, limit)
        # The first few guesses often rule out the rest, so repacking waits for a costly node.
        repack_at = search.meter[0].work_left - REPACK_AFTER * legal
        place, end, tried, part = 0, keys.size, 0, child
        while place < end and least > group.cost:
            to_try = min(end - place, search.width - tried)
            if search.meter[0].work_left < repack_at and to_try * child.rows.size > REPACK_ABOVE:
                child, columns = repack(search, child, groups)
                keys, floors = renumber(keys[place:end], floors, columns)
                place, end, part, repack_at = 0, keys.size, child, -NEVER
                continue
            reply = take(keys[:end], place, tried)
            place += 1
            if floors[reply] >= least:
                continue
            if must_stop(search, tried):
                break
            bar, tried = min(least, limit), tried + 1
            cost = price(search, part, reply, bar)  # a part's cost is a floor for the whole
            if cost < bar and part.rows.size < child.rows.size:
                part, cost = child, price(search, child, reply, bar)
            if cost >= NEVER:
                rule_out(search, part, floors)
                if part.rows.size == child.rows.size:
                    part = most_blamed(search, child)
            if cost < least or (cost >= NEVER and tried < ORDERED):
                least = min(least, cost)
                end = place + keep_under(keys[place:end], floors, least)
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
    """Improve `best`, a sorted list of `cost * PLACES + liking`, with the columns in `order`.

    A guess comes after its stand-in, whose cost is a floor for it. So it is only priced when the
    stand-in made the list or nearly did.
    """
    tried = -best.size  # so that even the narrowest search can fill the list
    for column in order:
        cutoff = (best[-1] - likings[column] + PLACES - 1) // PLACES
        floors[column] = max(floors[column], floors[stand_ins[column]])
        if floors[column] >= cutoff:
            continue
        if must_stop(search, tried if stand_ins[column] == column else 0):
            floors[column] = NEVER
            continue
        tried += 1
        floors[column] = price(search, node, column, cutoff)
        if floors[column] >= NEVER and node.turns > 2:
            rule_out(search, node, floors)
        elif floors[column] < cutoff:
            place = best.size - 1
            best[place] = floors[column] * PLACES + likings[column]
            while place > 0 and best[place] < best[place - 1]:
                best[place], best[place - 1] = best[place - 1], best[place]
                place -= 1
