"""`wordpar review`: a finished game, split into skill and luck."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from rich.table import Table
from typer import Argument, Option

from bot.cli.answers import past_answers
from bot.cli.console import note, print_json, progress, row, show, table
from bot.cli.hint import Advisor, advise
from bot.cli.inputs import read_picture_file, read_pool
from bot.cli.options import (
    Answers,
    AsJson,
    Guesses,
    Hard,
    PoolName,
)
from bot.cli.process import running
from bot.core.errors import WordparError
from bot.features.coach.reviews import answers_before, check_colors, last_answered
from bot.features.coach.text import lessons
from bot.reading.shares.typed import parse_words
from solver import Review, review_game
from solver.feedback import parse_word
from solver.pool import POOLS, Pool
from solver.position import Position
from solver.review import strategies_in_place

ESTIMATE = "~"


@running(stoppable=True)
def review(
    words: Annotated[
        list[str] | None, Argument(metavar="WORD...", help="Your guesses, in order.")
    ] = None,
    picture: Annotated[
        Path | None, Option(metavar="FILE", help="A screenshot of the game, in place of its words.")
    ] = None,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer, if it was not your last guess.")
    ] = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    answers: Answers = None,
    puzzle: Annotated[
        int | None,
        Option(
            metavar="N", min=0, help="Which Wordle it was.  [default: the last with this answer]"
        ),
    ] = None,
    picks: Annotated[
        bool, Option("--strategies", help="Also show what the strategies would have played.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    past = past_answers(answers).words if answers or pool.name in POOLS else {}
    played: Sequence[str] = parse_words(" ".join(words or ()))
    if picture:
        if played:
            raise WordparError("Give either the words or --picture, not both.")
        shot = read_picture_file(picture)
        if not shot.over:
            note("That game is not finished, so it gets a hint and no review.")
            advise(Position.of(pool, shot.rows, hard=hard), Advisor(), as_json=as_json)
            return
        if not (shot.won or answer):
            raise WordparError("That game was lost, so add its answer: --answer WORD.")
        check_colors(shot.rows, answer or shot.words[-1])
        played = shot.words
    last = answer or (played[-1] if played else None)
    if puzzle is None and last:
        puzzle = last_answered(past, parse_word(last))
    past = answers_before(past, puzzle)
    review = find_review(played, answer, pool, hard=hard, past=past)
    if as_json:
        print_json(asdict(review))
    else:
        in_place = strategies_in_place(review, pool=pool, past_answers=past) if picks else ()
        show_review(review, picks=in_place)


def find_review(
    words: Sequence[str],
    answer: str | None,
    pool: Pool,
    *,
    hard: bool,
    past: Mapping[int, str] | None = None,
) -> Review:
    """`past` has the answers before the game, which its hints went by."""
    with progress("Reviewing"):
        return review_game(words, answer=answer, pool=pool, hard=hard, past_answers=past)


def show_review(review: Review, *, picks: Sequence[Mapping[str, str]] = ()) -> None:
    """`picks` has what the strategies would have played at each turn, if that is to be shown."""
    show(lessons.verdict(review) + "\n", style="bold")
    show(_turns(review))
    legend = "Cost is the guesses that a choice gave away; luck, those that chance saved."
    if not review.proven:
        legend += f"\n{ESTIMATE} marks a value that the search had no time to prove."
    show(legend + "\n", style="dim")
    for turn, lesson in zip(review.turns, lessons.by_turn(review, str.upper), strict=True):
        if lesson:
            show(f"{turn.word.upper()}: {lesson}")
    if tip := lessons.past_answer(review):
        show(tip)
    if picks:
        show()
        show(_picks(picks))
    show(review.summary, style="bold")


def _turns(review: Review) -> Table:
    numbers = ("Before", "After", "Cost", "Luck")
    turns = table("", "Guess", "Before", "After", "Verdict", "Cost", "Luck", right=numbers)
    for number, turn in enumerate(review.turns, 1):
        prefix = "" if turn.proven else ESTIMATE
        turns.add_row(
            str(number),
            row(turn.word, turn.colors),
            f"{turn.before:,}",
            f"{turn.after:,}",
            lessons.choice(turn),
            f"{prefix}{lessons.cost_of(turn)}",
            f"{prefix}{turn.luck:+z.2f}",
        )
    return turns


def _picks(picks: Sequence[Mapping[str, str]]) -> Table:
    in_place = table("In your place", *(str(number + 1) for number in range(len(picks))))
    for key in picks[0]:
        in_place.add_row(key, *(turn[key].upper() for turn in picks))
    return in_place
