"""What a recap singles out: rare feats, and the most telling thing in the day's grids.

All of it goes by what the server can see, so nothing here knows a word or a player's habits.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

import numpy as np

from bot.features.boards.matrix import Flags, ScoreMatrix
from solver.feedback import ALL_GREEN, FAILURE, TURNS

MOST_NOTABLE = 2  # in a recap
GAMES_FOR_A_BEST = 10  # before that, a personal best comes every few days
STREAKS = (10, 30, 365)  # that are worth a line, beside every fiftieth day


class NotableKind(Enum):
    """What a recap may single someone out for, the rarest first."""

    ACE = auto()
    BEST = auto()  # its figure is the score
    STREAK = auto()  # the days
    ESCAPE = auto()  # the rows in a row that had four greens
    LEAP = auto()  # the most colored tiles in any row before the win
    LAST_GUESS = auto()
    COMEBACK = auto()  # the score, after a first row of five grays
    FINISH = auto()  # the greens in the row before the win


@dataclass(frozen=True)
class Notable:
    """Something that a recap singles out, and who did it."""

    kind: NotableKind
    names: Sequence[str]
    figure: int = 0


def notable_things(
    history: ScoreMatrix, grids: Mapping[int, Sequence[str]], names: Mapping[int, str]
) -> list[Notable]:
    """On the last day of `history`: the rarest feat, and a moment from a grid or another feat."""
    fair = history.players[history.fair_wins()[:, -1]].tolist()
    feats = _feats(history, names)
    from_grids = _best_moment({player: grids[player] for player in fair if player in grids}, names)
    return [*feats[:1], *from_grids, *feats[1:]][:MOST_NOTABLE]


def _feats(history: ScoreMatrix, names: Mapping[int, str]) -> list[Notable]:
    today, earlier = history.scores[:, -1], history.scores[:, :-1]
    fair = history.fair_wins()[:, -1]
    aces, others = fair & (today == 1), fair & (today > 1)

    former_best = np.where(earlier > 0, earlier, FAILURE).min(axis=1, initial=FAILURE)
    bests = others & (today < former_best) & ((earlier > 0).sum(axis=1) >= GAMES_FOR_A_BEST)
    best = int(today[bests].min(initial=FAILURE))

    streaks, _ = history.streaks()
    milestones = (streaks > 0) & (np.isin(streaks, STREAKS) | (streaks % 50 == 0))
    streak = int(streaks[milestones].max(initial=0))

    def named(who: Flags) -> list[str]:
        return sorted((names[p] for p in history.players[who].tolist()), key=str.casefold)

    found = [
        Notable(NotableKind.ACE, named(aces)),
        Notable(NotableKind.BEST, named(bests & (today == best)), best),
        Notable(NotableKind.STREAK, named(milestones & (streaks == streak)), streak),
    ]
    return [thing for thing in found if thing.names]


def _best_moment(grids: Mapping[int, Sequence[str]], names: Mapping[int, str]) -> list[Notable]:
    """The rarest thing that any of these games shows, with everyone whose game shows it."""
    found = {player: moment for player, grid in grids.items() for moment in _moment(grid)}
    if not found:
        return []

    def rarity(moment: tuple[NotableKind, int]) -> tuple[int, int]:
        kind, figure = moment
        return kind.value, -figure if kind is NotableKind.ESCAPE else figure

    kind, figure = best = min(found.values(), key=rarity)
    who = sorted((names[player] for player in found if found[player] == best), key=str.casefold)
    return [Notable(kind, who, figure)]


def _moment(grid: Sequence[str]) -> Iterator[tuple[NotableKind, int]]:
    """The one thing to say of a game that was won, if it was not won at once."""
    *before, last = grid
    if not before or last != ALL_GREEN:
        return
    stuck = len(list(takewhile(lambda colors: colors.count("G") == 4, reversed(before))))
    most_colored = max(5 - colors.count("B") for colors in before)
    if stuck >= 3:
        yield NotableKind.ESCAPE, stuck
    elif most_colored <= 1:
        yield NotableKind.LEAP, most_colored
    elif len(grid) == TURNS:
        yield NotableKind.LAST_GUESS, 0
    elif before[0] == "BBBBB" and len(grid) <= 3:
        yield NotableKind.COMEBACK, len(grid)
    else:
        yield NotableKind.FINISH, before[-1].count("G")
