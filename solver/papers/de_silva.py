"""De Silva's letter frequencies and seed words."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_lowercase

from solver.charsets import detect_charset
from solver.errors import SolverError
from solver.papers.figures import Figure, Paper, Section, number, one_of, spelled
from solver.pool import Pool, load_pool, masked
from solver.strategies.seed_words import LETTER_COUNTS, SeedWords, derive_seeds

WORDS, LETTERS, WORDS_WITHOUT_REPEATS = 21_952, 109_760, 13_672
FREQUENCIES = (
    *(0.1124, 0.0268, 0.0330, 0.0355, 0.0994, 0.0147, 0.0236, 0.0290, 0.0661),
    *(0.0057, 0.0224, 0.0556, 0.0318, 0.0546, 0.0653, 0.0263, 0.0015, 0.0648),
    *(0.0754, 0.0491, 0.0399, 0.0114, 0.0135, 0.0042, 0.0314, 0.0069),
)
CORPUS_HELP = "Give words.txt of dwyl/english-words, or any text file with one word a line."
MAX_CORPUS_BYTES = 16 * 2**20


class CorpusError(SolverError):
    """The corpus cannot be read, or holds no word."""


def read_corpus(path: Path) -> list[str]:
    """Every line of five ASCII letters, in lower case. Names count, and so do duplicates."""
    lines = (line.strip() for line in _corpus_text(path).splitlines())
    if words := [line.lower() for line in lines if re.fullmatch(r"[A-Za-z]{5}", line)]:
        return words
    raise CorpusError(f"No line of {path} is a word of five letters. {CORPUS_HELP}")


def _corpus_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            raw = stream.read(MAX_CORPUS_BYTES + 1)
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}. {CORPUS_HELP}") from error
    if len(raw) > MAX_CORPUS_BYTES:
        limit = f"{MAX_CORPUS_BYTES // 2**20} MiB"
        raise CorpusError(f"{path} is larger than the limit of {limit}. {CORPUS_HELP}")
    found = detect_charset(raw)
    if found["encoding"] is None:
        raise CorpusError(f"{path} is binary or damaged, not text. {CORPUS_HELP}")
    return raw.decode(found["encoding"], "replace")


def reproduce(corpus: Sequence[str] | None) -> Paper:
    letters = "".join(corpus or ())
    tally = tuple(map(letters.count, ascii_lowercase)) if corpus else LETTER_COUNTS
    source = "your corpus" if corpus else "the stored letter counts"
    sections = (
        _corpus(corpus),
        Section(
            f"Letter frequencies, from {source}",
            tuple(
                number(f"frequency of {letter.upper()}", theirs, count / sum(tally), digits=4)
                for letter, theirs, count in zip(ascii_lowercase, FREQUENCIES, tally, strict=True)
            ),
            f"M is misprinted in the paper, whose table adds up to {sum(FREQUENCIES):.4f}.",
        ),
        Section(
            f"Seed words by the greedy search, from {source}",
            tuple(_triples(corpus, tally)),
            "The final triple is partly taste: RAISE ties with AESIR, so the search gives no "
            "reason to drop DONUT and LYMPH. CLOUT and NYMPH come up once DONUT is struck out."
            + ("" if corpus else " The allowed guesses stand in for the corpus's legal words."),
            inferred=True,
        ),
    )
    return Paper(SeedWords.about.key, SeedWords.about.credit, sections)


def greedy_seeds(words: Iterable[str], tally: tuple[int, ...] = LETTER_COUNTS) -> list[list[str]]:
    """Each step's tied words, when the search is over `words`."""
    pool = Pool.of("search", list(words))
    return [spelled(pool, tied) for tied in derive_seeds(pool.letters, tally)]


def _corpus(corpus: Sequence[str] | None) -> Section:
    published = {"words": WORDS, "letters": LETTERS, "words with no repeat": WORDS_WITHOUT_REPEATS}
    if not corpus:
        figures = tuple(Figure(name, count, None) for name, count in published.items())
        note = "Not measured. To count afresh, give dwyl/english-words' words.txt as --corpus."
        return Section("The corpus", figures, note)
    plain = sum(len(set(word)) == len(word) for word in corpus)
    measured = len(corpus), sum(map(len, corpus)), plain
    pairs = zip(published.items(), measured, strict=True)
    return Section("The corpus", tuple(number(*theirs, count) for theirs, count in pairs))


def _triples(corpus: Sequence[str] | None, tally: tuple[int, ...]) -> Iterable[Figure]:
    pool = load_pool("classic")
    allowed, answers = set(pool.words), set(spelled(pool, pool.answers))
    searches = {
        "legal words": (allowed.intersection(corpus or allowed), "serai nould"),
        "all but NOULD, LOUND": (allowed - {"nould", "lound"}, "aesir donut lymph"),
        "answers": (answers, "raise clout nymph"),
        "answers but DONUT": (answers - {"donut"}, "raise clout nymph"),
    }
    for name, (words, published) in searches.items():
        steps = greedy_seeds(words, tally)
        for turn, seed in enumerate(published.split()):
            tied = [masked(word) for word in steps[turn]] if turn < len(steps) else ["none"]
            yield one_of(f"seed {turn + 1} from {name}", seed, tied)
