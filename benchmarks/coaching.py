"""Whether reviews agree with the hints, add up and are short.

Usage: python benchmarks/coaching.py GAMES.jsonl ANSWERS.csv [--sample N] [--hard] [--show N]

Each game is reviewed by the answers before its own. Then its answer is found again from the same
opener by following the hints, and that game is reviewed too.

Each line of the file is like {"answer": "chest", "guesses": ["aisle", "chest"]}.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import fmean, median

from bot.features.coach.reviews import GameWords, Reviewed, answers_before, last_answered
from bot.features.coach.store import Origin, ReviewedGame
from bot.features.coach.text.reviews import review_text
from bot.reading import read_answers
from solver import Review, review_game, score_guess
from solver.advice import give_advice
from solver.feedback import TURNS
from solver.grading import GOOD
from solver.strategies import FORECAST


def follow_hints(opener: str, answer: str, hard: bool, past: dict[int, str]) -> list[str]:
    words = [opener]
    while words[-1] != answer and len(words) < TURNS:
        rows = [(word, score_guess(word, answer)) for word in words]
        words.append(give_advice(rows, strategy=FORECAST, hard=hard, past_answers=past).word)
    return words


def text_of(review: Review) -> str:
    words = tuple(turn.word for turn in review.turns)
    game = ReviewedGame(words, review.answer, review.hard, 0, 0, 0, Origin.PLAYED, None)
    return review_text(Reviewed(0, game, review))


def contradicts_itself(review: Review) -> bool:
    """Whether it blames and praises one turn, or warns of a word that it suggests."""
    text = text_of(review)
    suggested = [turn.better.word.upper() for turn in review.turns if turn.better]
    return (
        any((turn.cost > GOOD) != bool(turn.better) for turn in review.turns)
        or any(turn.better and turn.better.word == turn.word for turn in review.turns)
        or any(f"{word} had been the answer" in text for word in suggested)
        or text.count("had been the answer") > 1
        or ("Lucky" in text and "against you" in text)
        or ("Bad luck" in text and "on your side" in text)
    )


def report(name: str, reviews: list[Review]) -> None:
    texts = [text_of(review) for review in reviews]
    lengths = [len(text) for text in texts]
    gap = max(abs(each.baseline + each.cost - each.luck - each.score) for each in reviews)
    tips = fmean("had been the answer" in text for text in texts)
    print(f"{len(reviews)} {name} games: mean cost {fmean(each.cost for each in reviews):.2f}")
    print(f"  {sum(map(contradicts_itself, reviews))} contradict themselves")
    print(f"  widest gap in the sum {gap:.1e}; {tips:.0%} mention a past answer")
    print(f"  characters: median {median(lengths):.0f} (target: 500), most {max(lengths)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Check reviews against hints on real games.")
    parser.add_argument("games", type=Path)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--sample", type=int, default=200, metavar="N")
    parser.add_argument("--hard", action="store_true")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print so many reviews")
    options = parser.parse_args()
    records = list(map(json.loads, options.games.read_text(encoding="utf-8").splitlines()))
    answers, hard = read_answers(options.answers), options.hard
    real, hinted = [], []
    for record in random.Random(0).sample(records, options.sample):
        words, answer = record["guesses"], record["answer"]
        past = answers_before(answers, last_answered(answers, answer))
        if not hard or GameWords(tuple(words), answer, hard, Origin.PLAYED).obeys_hard_mode:
            real.append(review_game(words, answer=answer, hard=hard, past_answers=past))
        followed = follow_hints(words[0], answer, hard, past)
        hinted.append(review_game(followed, answer=answer, hard=hard, past_answers=past))
    for review in real[: options.show]:
        print(text_of(review), end="\n\n\n")
    report("real", real)
    report("hinted", hinted)
    turns = [(turn, review) for review in hinted for turn in review.turns[1:]]
    print(f"{len(turns)} hinted words: the costliest {max(turn.cost for turn, _ in turns):.3f}")
    for turn, review in turns:
        if turn.better:
            game = " ".join(each.word for each in review.turns)
            print(f"  {turn.word} costs {turn.cost:.3f} beside {turn.better.word}, in {game}")


if __name__ == "__main__":
    main()
