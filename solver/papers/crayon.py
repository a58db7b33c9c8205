"""The letter chain's worked game, and its two claims."""

from collections import Counter
from collections.abc import Sequence

from solver.bench import score
from solver.feedback import score_guess
from solver.papers.figures import Figure, Paper, Section, number, ours, spelled, text
from solver.pool import Pool, load_pool
from solver.strategies.letter_chain import LetterChain, follow_chain

ANSWER = "rupee"
WORKED_GAME = {"certy": "BYYBB", "liers": "BBYYB", "adder": "BBBGY", "romeo": "GBBGB"}
WORDS, FIRST_LETTERS = 16_000, "S, C, A, B, T"


def reproduce(corpus: Sequence[str] | None) -> Paper:
    pool = load_pool("classic")
    sections = _worked_game(), _opening(pool, corpus), _claim(pool)
    return Paper(LetterChain.about.key, LetterChain.about.credit, sections)


def _worked_game() -> Section:
    figures = (text(w.upper(), colors, score_guess(w, ANSWER)) for w, colors in WORKED_GAME.items())
    return Section(f"The colors of the worked game, on {ANSWER.upper()}", tuple(figures))


def _opening(pool: Pool, corpus: Sequence[str] | None) -> Section:
    _, links = follow_chain(pool, pool.everything)
    opener, name = next(iter(WORKED_GAME)).upper(), "commonest first letters"
    figures = (
        text(f"{name} of your corpus", FIRST_LETTERS, _first_letters(corpus))
        if corpus and round(len(corpus), -3) == WORDS  # any other list is not the post's
        else Figure(f"{name} of the post's list", FIRST_LETTERS, None),
        Figure(f"{name} of the answers", None, _first_letters(spelled(pool, pool.answers))),
        text(f"the chain that leads to {opener}", opener[:3], "".join(link for link, _ in links)),
    )
    note = (
        f"The post does not name its {WORDS:,} words. They are probably words_alpha.txt of "
        "dwyl/english-words: give that as --corpus to count its first letters. The stated rule "
        f"cannot open with {opener}, on that list or, as here, on the allowed guesses."
    )
    return Section("The opening", figures, note, inferred=True)


def _first_letters(words: Sequence[str]) -> str:
    commonest = Counter(word[0].upper() for word in words).most_common(5)
    return ", ".join(letter for letter, _ in commonest)


def _claim(pool: Pool) -> Section:
    result = score(LetterChain(), pool)
    figures = (
        number("% solved in six", 100, 100 * result.solved_in_6, digits=2),
        ours("mean", result.mean),
        ours("longest game", result.worst),
    )
    note = "The post says that it always finishes within six guesses, and gives no mean."
    return Section("Games on the 2,315 answers, with seed 0", figures, note)
