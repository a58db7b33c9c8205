"""Each chart's CPU time and size, and the memory that drawing adds, for simulated players.

    python benchmarks/charts.py [--checkout OTHER_CHECKOUT] [--rounds 3] [--save FOLDER]

Checkouts take turns, each in a new process, so that other work on the machine weighs on both alike.
Memory is read from Linux's /proc.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NAMES = ("Ann", "Bartholomew the Bold", "Zoë", "Дмитрий", "xX_wordle_Xx", "Player number")
OTHER_SCRIPTS = ("李明", "محمد عبد الله", "שרה כהן", "किरण", "น้ำผึ้ง", "Ann 山田 🦊")
STRATEGIES = ("optimal", "entropy", "rank-one", "spectral-q", "frequency", "seed-words")
REPEATS = 5

Figures = dict[str, float]


def drawings() -> dict[str, Callable[[], Any]]:
    """The imports are in here so that `measure` can count their memory first."""
    from bot.charts.coaching import coaching_chart
    from bot.charts.grids import ShownGame, grids_chart
    from bot.charts.histograms import distribution_chart, histograms_chart
    from bot.charts.races import race_chart
    from bot.charts.timelines import form_chart

    rng = random.Random(0)

    def strokes(days: int) -> list[tuple[date, float]]:
        return [(date(2026, 1, 1) + timedelta(day), rng.gauss(0, 0.9)) for day in range(days)]

    def race(days: int, names: tuple[str, ...] = NAMES) -> Callable[[], Any]:
        rows = [(name, strokes(days)) for name in names]
        rows.sort(key=lambda row: sum(value for _, value in row[1]))
        return partial(race_chart, "January 2026", rows, {"optimal": strokes(days)})

    scores = {key: rng.choices(range(2, 8), (6, 25, 35, 22, 9, 2), k=200) for key in STRATEGIES}
    counts = {key: Counter(row) for key, row in scores.items()}
    reviewed = [(day, rng.expovariate(3), luck) for day, luck in strokes(100)]
    games = [ShownGame(name, "3/6", ["BYBBG", "GYBBG", "GGGGG"]) for name in NAMES * 2]
    return {
        "distribution": partial(distribution_chart, "Ann", scores["frequency"], scores),
        "form, 100 games": partial(form_chart, "Ann", strokes(100)),
        "form, five years": partial(form_chart, "Ann", strokes(1826)),
        "race of 6": race(30),
        "race of 6, other scripts": race(30, OTHER_SCRIPTS),
        "race of 6, a year": race(365),
        "progress, 100 games": partial(coaching_chart, reviewed),
        "strategies": partial(histograms_chart, "Strategies", counts),
        "recap of 12": partial(grids_chart, "Wordle 2,006", games),
    }


def resident_mb() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_ms(drawing: Callable[[], Any]) -> float:
    began = time.process_time()
    drawing()
    return 1000 * (time.process_time() - began)


def longest_hold_ms(work: Callable[[], Any]) -> float:
    """The most CPU time that a thread spends on `work` while this one waits for the GIL."""
    sys.setswitchinterval(0.0005)
    thread = threading.Thread(target=work)
    longest, before = 0.0, time.process_time()
    thread.start()
    while thread.is_alive():
        time.sleep(0.0005)
        now = time.process_time()
        longest, before = max(longest, now - before), now
    return 1000 * longest


def measure(folder: Path | None) -> Figures:
    """Of whichever checkout is on this process's path."""
    for module in ("numpy", "PIL.Image", "bot.core.names"):  # which the bot has loaded anyway
        import_module(module)
    before = resident_mb()
    import_module("bot.charts.races")
    figures = {"memory of the imports, MB": resident_mb() - before}
    charts = drawings()
    before = resident_mb()
    figures["the first chart, ms"] = cpu_ms(charts["distribution"])
    figures["memory added by the first chart, MB"] = resident_mb() - before
    for name, drawing in charts.items():
        figures[f"{name}, ms"] = median(cpu_ms(drawing) for _ in range(REPEATS))
    figures["memory added by all charts, MB"] = resident_mb() - before
    figures["longest hold of the GIL, ms"] = max(map(longest_hold_ms, charts.values()))
    for name, drawing in charts.items():
        png = drawing().png
        figures[f"{name}, kB"] = len(png) / 1000
        if folder:
            (folder / f"{name}.png").write_bytes(png)
    return figures


def measure_in(checkout: Path, folder: Path | None) -> Figures:
    command = [sys.executable, __file__, "--measure", *(["--save", str(folder)] if folder else [])]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    return dict(json.loads(printed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--checkout", type=Path, help="another checkout, for the second column")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--save", type=Path, help="a folder for this checkout's pictures")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        print(json.dumps(measure(options.save)))
        return
    if options.rounds < 1:
        parser.error("There has to be at least one round.")
    if options.checkout and not (options.checkout / "bot" / "charts" / "grids.py").is_file():
        parser.error(f"{options.checkout} is no checkout of Wordpar with all of these charts.")
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)

    ours, theirs = [], []
    for _ in range(options.rounds):
        ours.append(measure_in(ROOT, options.save))
        if options.checkout:
            theirs.append(measure_in(options.checkout.resolve(), None))
    for name in ours[0]:
        figure = median(figures[name] for figures in ours)
        row = f"{name:36}{figure:7.1f}"
        if theirs:
            other = median(figures[name] for figures in theirs)
            row += f"{other:7.1f}   ratio {figure / other:.2f}"
        print(row)


if __name__ == "__main__":
    main()
