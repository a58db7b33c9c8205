"""Puzzles and pasted results for tests."""

from datetime import UTC, datetime

from solver import score_guess

NOW = datetime(2026, 12, 16, 15, 0, tzinfo=UTC)  # a Wednesday
TODAY = 2006  # at NOW, this and the next are live
WORDS = {2003: "cigar", 2004: "rupee", 2005: "waste", 2006: "moist", 2007: "fjord"}


def squares(colors):
    return colors.translate(str.maketrans("GYB", "🟩🟨⬛"))


def share(puzzle, score, *, hard=False, grid=None):
    """What Wordle's Share button gives. A score of 7 is a failure."""
    if grid is None:
        grid = ["BBBBB"] * 6 if score == 7 else ["BBBBB"] * (score - 1) + ["GGGGG"]
    header = f"Wordle {puzzle:,} {'X' if score == 7 else score}/6{'*' * hard}"
    return "\n".join([header, "", *map(squares, grid)])


def played(words, answer=None):
    """The rows of a game. The answer is the last word unless it is given."""
    words = words.split()
    return [(word, score_guess(word, answer or words[-1])) for word in words]


def share_of(puzzle, words, answer=None):
    grid = [colors for _, colors in played(words, answer)]
    return share(puzzle, len(grid) if "GGGGG" in grid else 7, grid=grid)
