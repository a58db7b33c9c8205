"""`wordpar review`: a finished game, split into skill and luck."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from rich.table import Table

from bot.core.errors import WordparError
from bot.features.coach.hindsight import Hindsight, last_answered, look_back
from bot.features.coach.reviews import check_colors
from bot.features.coach.text import lessons
from bot.reading.shares.typed import parse_words
from bot.terminal.answers import past_answers
from bot.terminal.console import note, print_json, progress, show, table
from bot.terminal.hint import advise
from bot.terminal.pictures import read_picture_file
from bot.terminal.tiles import row
from solver import Review, Turn, review_game
from solver.pool import POOLS, Pool
from solver.position import Position

ESTIMATE = "~"


def run(
    *,
    words: list[str],
    picture: Path | None,
    answer: str | None,
    pool: Pool,
    hard: bool,
    answers: Path | None,
    puzzle: int | None,
    picks: bool,
    as_json: bool,
) -> None:
    # The stored answers are the real game's, and say nothing of a game on other words.
    past = past_answers(answers).words if answers or pool.name in POOLS else {}
    guesses: Sequence[str] = parse_words(" ".join(words))
    if picture:
        if guesses:
            raise WordparError("Give either the words or --picture, not both.")
        shot = read_picture_file(picture)
        if not shot.over:
            note("That game is not finished, so it gets a hint and no review.")
            advise(Position.of(pool, shot.rows, hard=hard), as_json=as_json)
            return
        if not (shot.won or answer):
            raise WordparError("That game was lost, so add its answer: --answer WORD.")
        check_colors(shot.rows, answer or shot.words[-1])
        guesses = shot.words
    review = find_review(guesses, answer, pool, hard=hard)
    if puzzle is None:
        puzzle = last_answered(past, review.answer)
    with progress("Looking at past answers"):
        hindsight = look_back(review, past, puzzle, pool=pool)
    if as_json:
        print_json(asdict(review) | asdict(hindsight))
    else:
        show_review(review, hindsight, picks=picks)


def find_review(words: Sequence[str], answer: str | None, pool: Pool, *, hard: bool) -> Review:
    with progress("Reviewing"):
        return review_game(words, answer=answer, pool=pool, hard=hard)


def show_review(review: Review, hindsight: Hindsight | None = None, *, picks: bool = False) -> None:
    """With `picks`, what the published strategies would have played too."""
    foreseen = hindsight.foreseen if hindsight else ()
    show(lessons.verdict(review, foreseen), style="bold")
    show(lessons.turning_point(review, foreseen) + "\n")
    show(_turns(review))
    legend = "\nCost is the guesses that a choice gave away; luck, those that chance saved."
    if not review.proven:
        legend += f"\n{ESTIMATE} marks a value that the search had no time to prove."
    show(legend + "\n", style="dim")
    for number, turn in enumerate(review.turns, 1):
        later = lessons.with_hindsight(hindsight, number, str.upper) if hindsight else ""
        show(f"{_lesson(turn, foreseen=number in foreseen)} {later}".rstrip())
    show()
    if picks:
        show(_others(review))
        show()
    if not review.listed:
        show(lessons.UNLISTED)
    show(review.summary, style="bold")


def _lesson(turn: Turn, *, foreseen: bool) -> str:
    sentences = [
        lessons.judgment(turn, foreseen=foreseen),
        lessons.no_chance(turn),
        lessons.better_guesses(turn, str.upper),
        f"It left {', '.join(turn.left).upper()}." if turn.left else "",
    ]
    return f"{turn.word.upper()}: {' '.join(filter(None, sentences))}"


def _turns(review: Review) -> Table:
    numbers = ("Before", "After", "Cost", "Luck")
    turns = table("", "Guess", "Before", "After", "Best", "Cost", "Luck", right=numbers)
    for number, turn in enumerate(review.turns, 1):
        mark = "" if turn.proven else ESTIMATE
        turns.add_row(
            str(number),
            row(turn.word, turn.colors),
            f"{turn.before:,}",
            f"{turn.after:,}",
            turn.best.upper(),
            f"{mark}{lessons.cost_of(turn)}",
            f"{mark}{turn.luck:+z.2f}",
        )
    return turns


def _others(review: Review) -> Table:
    """What each published strategy would have played in the player's place."""
    others = table("In your place", *(str(number + 1) for number in range(len(review.turns))))
    for key in review.turns[0].others:
        others.add_row(key, *(turn.others[key].upper() for turn in review.turns))
    return others
