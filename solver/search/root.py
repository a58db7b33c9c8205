"""The position that was asked about, laid out for the kernels."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from solver.feedback import PATTERNS, TURNS
from solver.pool import Pool, Words
from solver.position import Position
from solver.search import kernels
from solver.search.features import LETTERS, Features, features_of, rule_bits
from solver.search.kernels import GUESS, NEVER, PLACES, Counts, Ints, Node, Search
from solver.search.lanes import LANES
from solver.table import Bytes, score_by_answer

UNLIMITED = 1 << 62  # a budget
FEW = 24  # up to this many candidates, packing the guesses takes longer than it saves
MAX_CACHE_BITS = 19  # 8 MB
OPENER_CACHE_BITS = 17  # 2 MB; an opener's groups have no row in common, so little is shared
BATCH = 800  # rows, roughly, of the sheets on which an opener's groups are priced; 12 MB
LARGE = 700  # rows; such a group is quicker as a root, whose guesses go in a better order
LIKELY = 100  # guesses at the head of the order, of which one is nearly always the best


@dataclass(frozen=True)
class Stage:
    """What one pass over the root found."""

    keys: list[int]  # each is cost * PLACES + liking
    work: int
    complete: bool  # no guess that could have mattered was left out


@dataclass(frozen=True)
class Root:
    """Unlike a deeper node, it keeps a column for every guess, so that ties can be broken."""

    pool: Pool
    search: Search
    node: Node
    groups: Counts  # these four are by column
    floors: Ints
    stand_ins: Ints
    likings: Ints  # the order among equals; no two are the same
    order: Ints  # the columns to try

    @property
    def work(self) -> int:
        """What it took to lay the root out."""
        return -int(self.search.meter["work_left"][0])

    def run(self, width: int, budget: int, ceiling: int, keep: int) -> Stage:
        """Find the `keep` lowest keys under `ceiling`, trying `width` guesses at each node."""
        bits = 2 * self.node.rows.size.bit_length() + (0 if width < PLACES else 2)
        cache = np.zeros(1 << min(bits, MAX_CACHE_BITS), kernels.ENTRY)
        meter = np.array([(budget, False)], kernels.METER)
        search = self.search._replace(width=width, cache=cache, meter=meter)
        best, floors = np.full(keep, ceiling, np.int64), self.floors.copy()
        order = self.order if width < PLACES else self.alike_together()
        kernels.rank(search, self.node, order, floors, self.stand_ins, self.likings, best)
        work_left, truncated = meter.item()
        return Stage(best[best < ceiling].tolist(), budget - work_left, not truncated)

    def alike_together(self) -> Ints:
        """The order for trying every guess: after the likely ones, by their commonest letters.

        Guesses with the same letters make much the same groups, so one's notes serve the next.
        """
        sheet, rest = self.node.sheet, self.order[LIKELY:]
        if sheet.most_heads.size == 1 or not rest.size:  # it keeps no notes, or all are likely
            return self.order
        keys = _letter_keys(self.pool, sheet.words[rest], sheet.words[: sheet.weights.size])
        keys[self.stand_ins[rest] != rest] = 0  # these must come after their stand-ins
        return np.concatenate([self.order[:LIKELY], rest[(-keys).argsort(kind="stable")]])

    def for_thread(self, cache_bits: int, notes: int = kernels.NOTES) -> "Root":
        """The same root with its own room to work in, and a cache that lasts, for `price`.

        `notes` is how many it may keep: a multiple of `LANES`, and no fewer than by default.
        """
        fields = (f.copy() if isinstance(f, np.ndarray) else f for f in self.search)
        search = _unbounded(Search._make(fields), cache_bits)._replace(
            seen=_aligned(self.search.seen.size),
            block=_aligned(self.search.block.size),
            missed=np.zeros(notes, np.int32),
        )
        sheet = self.node.sheet
        kept = notes if sheet.most_heads.size > 1 else 0
        room, most_heads = _aligned(kept * sheet.weights.size), np.zeros(kept + 1, np.int32)
        sheet = sheet._replace(
            notes=room, most_heads=most_heads, noted_rules=np.zeros(kept, np.int64)
        )
        node = self.node._replace(sheet=sheet)
        return replace(self, search=search, node=node, floors=self.floors.copy())

    def price(self, column: int, ceiling: int) -> int | None:
        """The exact cost of one guess, if its key is under `ceiling`."""
        order, best = np.array([column], np.int64), np.array([ceiling], np.int64)
        kernels.rank(self.search, self.node, order, self.floors, self.stand_ins, self.likings, best)
        return int(best[0]) // PLACES if best[0] < ceiling else None

    def word(self, liking: int) -> int:
        return int(self.node.sheet.words[(self.likings == liking).argmax()])


def lay_out(position: Position, others: Words, turns: int, *, sure: bool) -> Root:
    """A root whose guesses are the candidates and `others`."""
    pool, size = position.pool, position.candidates.size
    search = _new_search(position, sure)
    falling = (-position.candidate_weights).argsort(kind="stable")
    words, weights = (
        np.concatenate([position.candidates[falling], others]),
        position.candidate_weights[falling],
    )
    if size <= FEW:
        return _plain(pool, search, words, weights, turns)
    stand_ins = kernels.find_stand_ins(search, words, size)
    stays = stand_ins == np.arange(words.size)
    needed, spare = np.flatnonzero(stays), np.flatnonzero(~stays)
    plain = _plain(pool, search, words[needed], weights, turns)
    # The columns of a repacked sheet, and after them the guesses that only the root may try.
    packed = kernels.pack_order(plain.node, plain.groups)
    if position.hard:
        packed[size:] = packed[size:][_by_letters(pool, words[needed[packed[size:]]], words[:size])]
    layout = np.concatenate([needed[packed], spare])
    column_of = _inverse(layout)
    return replace(
        plain,
        node=_node(pool, search, words[layout], plain.groups[packed], weights, turns),
        floors=np.concatenate([plain.floors[packed], np.zeros_like(spare)]),
        stand_ins=column_of[stand_ins[layout]],
        likings=likings(pool, words[layout], size),
        order=column_of[np.concatenate([needed[plain.order], spare])],
    )


def leaves_large_group(start: Position, opener: int) -> bool:
    return bool(np.bincount(start.pool.patterns(opener, start.candidates)).max() >= LARGE)


def price_opener(start: Position, opener: int, *, sure: bool) -> int | None:
    """The exact cost of a first guess, or None if it has no sure win and one is asked for.

    No other first guess is looked at. Its groups are priced a batch at a time, each on one sheet.
    """
    pool, guesses, total = start.pool, start.legal, 0
    if start.hard:
        guesses = guesses[_by_letters(pool, guesses, start.candidates)]
    search = _unbounded(_new_search(start, sure), OPENER_CACHE_BITS)
    patterns = pool.patterns(opener, start.candidates)
    batches = (np.bincount(patterns).cumsum() // BATCH)[patterns]
    for batch in np.unique(batches):
        rows = np.flatnonzero(batches == batch)
        rows = rows[np.lexsort((patterns[rows], -start.candidate_weights[rows]))]  # groups adjoin
        candidates, weights = start.candidates[rows], start.candidate_weights[rows]
        words = np.concatenate([candidates, guesses[~np.isin(guesses, candidates, kind="table")]])
        groups, columns = np.full(words.size, rows.size, np.int32), np.arange(words.size)
        node = _node(pool, search, words, groups, weights, start.turns_left)
        root = Root(pool, search, node, groups, np.zeros_like(columns), columns, columns, columns)
        if (cost := root.price(int((words == opener).argmax()), NEVER * PLACES)) is None:
            return None
        total += cost
    return total


def likings(pool: Pool, words: Words, candidates: int) -> Ints:
    """The order among equals: candidates (the first words), then familiar words; slurs last."""
    places = _familiarity(pool)[words]
    places[candidates:] += len(pool.words)
    return places


def _letter_keys(pool: Pool, words: Words, candidates: Words) -> Ints:
    """Each word's letters as bits, of which the highest is the candidates' commonest letter."""
    counts = np.bincount(pool.columns(candidates).ravel(), minlength=LETTERS)
    bits = 1 << _inverse(counts.argsort(kind="stable"))
    keys: Ints = np.bitwise_or.reduce(bits[pool.columns(words)])
    return keys


def _by_letters(pool: Pool, words: Words, candidates: Words) -> Ints:
    """An order of columns in which hard mode's rules forbid whole blocks, which scans then skip."""
    return (-_letter_keys(pool, words, candidates)).argsort(kind="stable")


def _plain(pool: Pool, search: Search, words: Words, weights: Ints, turns: int) -> Root:
    size = weights.size
    node = _node(pool, search, words, np.full(words.size, size, np.int32), weights, turns)
    keys, groups, floors, *_ = kernels.survey(search, node, NEVER)
    order = np.sort(keys) & PLACES - 1
    themselves = np.arange(words.size)
    return Root(pool, search, node, groups, floors, themselves, likings(pool, words, size), order)


def _node(
    pool: Pool, search: Search, words: Words, groups: Counts, weights: Ints, turns: int
) -> Node:
    # numpy asks the system for huge pages, which numba does not, and they are much quicker to fill.
    space = np.empty(kernels.sheet_bytes(weights.size, words.size), np.uint8)
    node = kernels.new_node(search, space, words, groups, weights, 0, turns)
    letters = pool.columns(words)
    score_by_answer(letters, letters, node.sheet.table)
    return node


def _unbounded(search: Search, cache_bits: int) -> Search:
    """A search that tries every guess, with no budget, and with a cache that lasts."""
    return search._replace(
        width=PLACES,
        cache=np.zeros(1 << cache_bits, kernels.ENTRY),
        meter=np.array([(UNLIMITED, False)], kernels.METER),
    )


def _new_search(position: Position, sure: bool) -> Search:
    size = position.candidates.size
    return Search(
        *_constants(position.pool),
        hard=position.hard,
        loss=NEVER if sure else GUESS + 1,
        width=0,
        meter=np.zeros(1, kernels.METER),
        cache=np.zeros(0, kernels.ENTRY),
        blame=np.zeros(len(position.pool.words), np.int64),
        sizes=np.zeros(PATTERNS, np.int32),
        chosen=np.zeros((size // LANES + 1) * LANES // 8, np.uint8),
        allowed=np.empty(len(position.pool.words) // 8 + 2 * LANES, np.uint8),
        offsets=np.empty(size, np.int64),
        scaled=np.empty(size, np.uint8),
        seen=_aligned((PATTERNS // 8 + 1) * LANES),
        block=_aligned((min(size, kernels.MANY) + 3) * LANES),
        missed=np.zeros(kernels.NOTES, np.int32),
        groups=np.empty((TURNS + 1, size // 3), kernels.GROUP),
        members=np.empty((TURNS + 1, size), np.int64),
    )


def _aligned(size: int) -> Bytes:
    space = np.empty(size + LANES, np.uint8)
    return space[-space.ctypes.data % LANES :][:size]


def _inverse(permutation: Words) -> Words:
    inverse = np.empty_like(permutation)
    inverse[permutation] = np.arange(permutation.size)
    return inverse


@lru_cache(maxsize=4)
def _familiarity(pool: Pool) -> Ints:
    places: Ints = _inverse(np.lexsort((pool.tiers, pool.sizes))) + 2 * len(pool.words) * pool.slurs
    return places


@lru_cache(maxsize=4)
def _constants(pool: Pool) -> tuple[Features, Ints, Ints]:
    salts = np.random.default_rng(0).integers(-(2**63), 2**63, len(pool.words), np.int64)
    return features_of(pool.letters), salts, rule_bits()
