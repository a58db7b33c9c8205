"""The CPU time of a recap's picture, for simulated players with long names.

Usage: python benchmarks/recap_picture.py [FOLDER]

With a folder, the pictures are saved there to be looked at.
"""

import random
import statistics
import sys
import time
from pathlib import Path

from bot.charts.grids import ShownGame, grids_chart

NAMES = ("Ann", "Bartholomew the Bold", "Zoë", "Player number", "Дмитрий", "xX_wordle_Xx", "李明")


def games(players: int) -> list[ShownGame]:
    rng, found = random.Random(players), []
    for number in range(players):
        guesses = rng.choice([2, 3, 3, 4, 4, 4, 5, 5, 6])
        rows = ["".join(rng.choices("GYB", [turn, 2, 4], k=5)) for turn in range(1, guesses)]
        grid = [*rows, "GGGGG"] if number % 6 < 5 else []
        found.append(ShownGame(f"{NAMES[number % len(NAMES)]} {number}", f"{guesses}/6", grid))
    found.append(ShownGame("optimal", "3/6", ["BYBBG", "GYBBG", "GGGGG"], is_strategy=True))
    first, *rest = sorted(found, key=lambda game: game.score)
    return [first._replace(crown=not first.is_strategy), *rest]


def main(folder: Path | None) -> None:
    grids_chart("Loads the fonts", games(1))
    for players in (1, 6, 15, 30, 40):
        seconds = []
        for _ in range(9):
            began = time.process_time()
            chart = grids_chart("Wordle 2,006", games(players))
            seconds.append(time.process_time() - began)
        median, most = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(
            f"{players} players: median {median:.0f} ms, most {most:.0f} ms, {len(chart.png):,} B"
        )
        if folder:
            (folder / f"recap-{players}.png").write_bytes(chart.png)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
