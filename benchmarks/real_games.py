"""Hints and reviews over games that somebody played, each figure beside its target.

Usage: python benchmarks/real_games.py {hints,reviews} GAMES.jsonl [--hard] [--answers CSV]
                                       [--any-opener | --poor-opener | --openers WORD...]
                                       [--sample N]

With past answers, hints and reviews go by the forecast for the puzzle after the last of them.
`--any-opener` plays each answer from a random everyday word instead, and then follows the hints.
`--poor-opener` draws from those with at most three different letters, such as VIVID and MUMMY, and
`--openers` from the words given.

Each line of the file is like {"answer": "chest", "guesses": ["aisle", "chest"]}.
"""

import argparse
import json
import random
import resource
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median, quantiles

from bot.reading import read_answers
from solver import Turn, best_guess, review_game, score_guess, warm_up
from solver.clues import History, hard_mode_breach, ignored_clue
from solver.everyday import everyday_words
from solver.pool import load_pool

Game = tuple[list[str], str]  # the guesses and the answer


def histories(game: Game, hard: bool) -> Iterator[History]:
    """The position before each guess, for as long as the game keeps to the rules."""
    words, answer = game
    history: list[tuple[str, str]] = []
    for word in words:
        yield tuple(history)
        if hard and hard_mode_breach(history, word):
            return
        history.append((word, score_guess(word, answer)))


def show_times(seconds: list[float], targets: str) -> None:
    slow = quantiles(seconds, n=100)[-1]
    print(
        f"CPU ms: median {1000 * median(seconds):.1f}, mean {1000 * fmean(seconds):.1f}, ", end=""
    )
    print(f"99% {1000 * slow:.0f}, most {1000 * max(seconds):.0f} (targets: {targets})")


def hints(games: list[Game], hard: bool, past: dict[int, str] | None) -> None:
    """Each position counts once, and the empty board not at all, so that no cache helps."""
    positions = {history: None for game in games for history in histories(game, hard) if history}
    strategy, share, typical = ("forecast", 98, 2) if past else ("optimal", 99 if hard else 90, 10)
    seconds, proven, illegal, unsettled = [], 0, 0, 0
    for history in positions:
        began = time.process_time()
        hint = best_guess(history, strategy=strategy, hard=hard, past_answers=past)
        seconds.append(time.process_time() - began)
        proven += hint.proven
        illegal += bool(hard and hard_mode_breach(history, hint.guess))
        unsettled += hint.total is None and not hint.proven
    print(
        f"{len(positions)} positions: {proven / len(positions):.1%} proven (target: {share}%), ",
        end="",
    )
    print(f"{illegal} illegal, {unsettled} with neither a sure win nor a proof")
    show_times(seconds, f"median {typical}, most 1000")


def everyday_openers(most_letters: int) -> list[str]:
    pool = load_pool()
    words = (pool.words[word] for word in pool.everything[everyday_words(pool)])
    return [word for word in words if len(set(word)) <= most_letters]


def after_openers(
    openers: list[str], target: int, answers: list[str], hard: bool, past: dict[int, str] | None
) -> None:
    """`target` is the percentage of second guesses that should be proven."""
    strategy, rng = "forecast" if past else "optimal", random.Random(0)
    seconds, proven = [], []
    for answer in answers:
        word = rng.choice(openers)
        history: list[tuple[str, str]] = []
        while word != answer and len(history) < 5:
            history.append((word, score_guess(word, answer)))
            began = time.process_time()
            hint = best_guess(history, strategy=strategy, hard=hard, past_answers=past)
            seconds.append(time.process_time() - began)
            proven.append((len(history), hint.proven))
            word = hint.guess
    second = fmean(sure for rows, sure in proven if rows == 1)
    share = fmean(sure for _, sure in proven)
    print(
        f"{len(openers)} openers, {len(proven)} hints: {share:.1%} proven (target: 98%); ", end=""
    )
    print(f"of second guesses, {second:.1%} (target: {target}%)")
    show_times(seconds, "most 1000")


def reviews(games: list[Game], hard: bool, past: dict[int, str] | None) -> None:
    turns: list[Turn] = []
    seconds, gaps, wild = [], [], 0
    for words, answer in games:
        rows = [(word, score_guess(word, answer)) for word in words]
        if hard and any(hard_mode_breach(rows[:turn], word) for turn, word in enumerate(words)):
            continue
        began = time.process_time()
        review = review_game(words, answer=answer, hard=hard, past_answers=past)
        seconds.append(time.process_time() - began)
        turns += review.turns
        gaps.append(abs(review.baseline + review.cost - review.luck - review.score))
        wild += len(words) == 6 and bool(ignored_clue(rows[:5], review.turns[5].best))
    share = fmean(turn.proven for turn in turns)
    print(f"{len(seconds)} games: {share:.1%} of turns proven (target: 95%)")
    print(f"least cost {min(turn.cost for turn in turns)}, widest gap in the sum {max(gaps):.1e}")
    print(f"{wild} sixth guesses whose best word does not fit")
    show_times(seconds, "median 300, most 3000")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the solver on real games.")
    parser.add_argument("task", choices=["hints", "reviews"])
    parser.add_argument("games", type=Path)
    parser.add_argument("--hard", action="store_true")
    parser.add_argument("--answers", type=Path)
    opening = parser.add_mutually_exclusive_group()
    opening.add_argument("--any-opener", action="store_true")
    opening.add_argument("--poor-opener", action="store_true")
    opening.add_argument("--openers", nargs="+", type=str.lower, metavar="WORD")
    parser.add_argument("--sample", type=int, metavar="N", help="only so many games, at random")
    options = parser.parse_args()
    openers = options.openers
    if options.any_opener or options.poor_opener:
        openers = everyday_openers(5 if options.any_opener else 3)
    if options.task == "reviews" and openers:
        parser.error("A choice of openers is for hints.")
    records = map(json.loads, options.games.read_text(encoding="utf-8").splitlines())
    games = [(record["guesses"], record["answer"]) for record in records]
    if options.sample:
        games = random.Random(0).sample(games, options.sample)
    past = read_answers(options.answers) if options.answers else None
    warm_up()
    if openers:
        target, answers = 95 if options.any_opener else 70, [answer for _, answer in games]
        after_openers(openers, target, answers, options.hard, past)
    elif options.task == "hints":
        hints(games, options.hard, past)
    else:
        reviews(games, options.hard, past)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
