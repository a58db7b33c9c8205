"""What the list of second guesses saves, and how often My progress names the right habit.

Usage: python benchmarks/habits.py replies GAMES.jsonl [--answers CSV] [--sample N]
       python benchmarks/habits.py planted [--sample N]

`replies` takes the games whose opener is in the file at least 20 times. Each line is like
{"answer": "chest", "guesses": ["aisle", "chest"]}, and may have "hard". "words" will do for
"guesses". With past answers, costs are the kinder ones that a review charges.

`planted` plays N games for each kind of simulated player, and draws players from those games.
"""

import argparse
import json
import random
import time
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean, median, stdev

from bot.features.coach.progress import RECENT, habit_in
from bot.features.coach.reviews import GameWords, answers_before, last_answered
from bot.features.coach.store import Origin, TurnCost
from bot.reading import read_answers
from solver import grade_guess, score_guess, second_guesses, warm_up
from solver.advice import give_advice
from solver.clues import Row
from solver.everyday import everyday_words
from solver.habits import BadHabit, habit_of, is_among_look_alikes
from solver.pool import FAMILIAR, Words, load_pool
from solver.position import Position
from solver.traits import traits_of

USUAL = 20  # games with one opener
OPENER = "slate"
PLAYERS = 1000
SLIPS = 0.02  # of their chances to show a habit, those that a player without it takes
# The same for a player with it. Every turn is a chance to ignore a clue; few have look-alikes.
PLANTED = {
    BadHabit.RULED_OUT: 0.3,
    BadHabit.UNLIKELY_WORD: 0.5,
    BadHabit.LOOK_ALIKES: 1.0,
    BadHabit.REPEATED_LETTER: 0.7,
}


def replies(path: Path, answers: dict[int, str] | None, sample: int) -> None:
    games = []
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        words = tuple(record.get("guesses") or record["words"])
        game = GameWords(words, record["answer"], bool(record.get("hard")), Origin.PLAYED)
        if all(word in load_pool() for word in words) and (game.obeys_hard_mode or not game.hard):
            games.append(game)
    uses = Counter(game.words[0] for game in games)
    games = [game for game in games if uses[game.words[0]] >= USUAL]
    games = random.Random(0).sample(games, min(sample, len(games)))
    warm_up()
    lists, seconds = {}, []
    for opener, hard in sorted({(game.words[0], game.hard) for game in games}):
        began = time.process_time()
        lists[opener, hard] = {row.colors: row.guess for row in second_guesses(opener, hard=hard)}
        seconds.append(time.process_time() - began)
    print(f"{len(lists)} lists, CPU s: median {median(seconds):.2f}, most {max(seconds):.2f}")
    savings = []
    for game in games:
        if listed := lists[game.words[0], game.hard].get(game.rows[0][1]):
            past = answers_before(answers, last_answered(answers, game.answer)) if answers else None
            played, instead = (
                grade_guess(game.rows[:1], word, hard=game.hard, past_answers=past).cost
                for word in (game.words[1], listed)
            )
            savings.append(played - instead)
    print(f"{len(games)} games, of which the lists cover {len(savings) / len(games):.0%}")
    savings += [0.0] * (len(games) - len(savings))
    error = stdev(savings) / len(savings) ** 0.5
    print(f"Saved: {fmean(savings):.3f} guesses a game, standard error {error:.3f} (target: 0.08)")


def words_that_show(habit: BadHabit, position: Position) -> Words:
    """What a player with this habit might play here."""
    pool, candidates = position.pool, position.candidates
    if habit is BadHabit.RULED_OUT:  # it suits the rows before the last, but not the last
        earlier = Position.of(pool, position.history[:-1]).candidates
        return earlier[[word not in position.fitting for word in earlier]]
    if habit is BadHabit.UNLIKELY_WORD:
        return position.fitting.compress(pool.tiers[position.fitting] == FAMILIAR)
    if habit is BadHabit.LOOK_ALIKES:
        return candidates[[is_among_look_alikes(position, word) for word in candidates]]
    return candidates[traits_of(pool).repeat[candidates] > 0]


def choose(position: Position, planted: BadHabit | None, rng: random.Random) -> str:
    """But for habits, the hint among look-alikes, and else a candidate that repeats no letter."""
    pool, candidates = position.pool, position.candidates
    for habit in BadHabit:
        chance = PLANTED[habit] if habit is planted else SLIPS
        if rng.random() < chance and (words := words_that_show(habit, position)).size:
            return pool.words[int(rng.choice(words.tolist()))]
    plain = candidates[(traits_of(pool).repeat[candidates] == 0) & everyday_words(pool)[candidates]]
    if words_that_show(BadHabit.LOOK_ALIKES, position).size or not plain.size:
        return give_advice(position.history).word
    return pool.words[int(rng.choice(plain.tolist()))]


@cache
def turn_cost(history: tuple[Row, ...], word: str) -> TurnCost:
    grade = grade_guess(history, word)
    better = grade.better.word if grade.better else None
    return TurnCost(grade.cost, better, habit_of(history, word, better) if better else None)


def play(planted: BadHabit | None, rng: random.Random) -> list[TurnCost]:
    pool = load_pool()
    answer = pool.words[rng.choice(pool.answers[~pool.slurs[pool.answers]].tolist())]
    position, turns = Position.start(pool), []
    while not position.over:
        word = choose(position, planted, rng) if position.moves else OPENER
        turns.append(turn_cost(position.history, word))
        position = position.play(word, score_guess(word, answer))
    return turns


def planted_habits(sample: int, seed: int) -> None:
    rng = random.Random(seed)
    print(f"Of {PLAYERS} players with {RECENT} games (targets: 80% for a habit, 5% for none)")
    for planted in (None, *BadHabit):
        games = [play(planted, rng) for _ in range(sample)]
        told = Counter(habit_in(rng.choices(games, k=RECENT)) for _ in range(PLAYERS))
        shares = (f"{habit.name} {told[habit] / PLAYERS:.1%}" for habit in BadHabit if told[habit])
        print(f"{planted.name if planted else 'No habit'}: told of {', '.join(shares) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure second guesses and the naming of habits.")
    parser.add_argument("what", choices=["replies", "planted"])
    parser.add_argument("games", type=Path, nargs="?")
    parser.add_argument("--answers", type=Path, metavar="CSV")
    parser.add_argument("--sample", type=int, default=400, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    options = parser.parse_args()
    if options.what == "planted":
        planted_habits(options.sample, options.seed)
    elif options.games:
        replies(options.games, options.answers and read_answers(options.answers), options.sample)
    else:
        parser.error("replies needs a file of games")


if __name__ == "__main__":
    main()
