"""Whose grid is whose, in a picture that names nobody. A grid with no evidence stays nobody's.

A place is a card's number in the picture, in reading order.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from solver.feedback import ALL_GREEN, FAILURE, TURNS

Grid = tuple[str, ...]

# Between two thumbnails, as the mean difference of their colors' levels.
FARTHEST = 22
MARGIN = 12


def score_of(grid: Grid) -> int | None:
    """None while the game is unfinished."""
    if ALL_GREEN in grid:
        return len(grid)
    return FAILURE if len(grid) == TURNS else None


def by_avatar(shown: Sequence[bytes], avatars: Mapping[int, Sequence[bytes]]) -> dict[int, int]:
    """The player whose avatar is close to each place's, unless another match is nearly as good.

    The true owner may be someone who is not in `avatars`, so being the nearest is not enough.
    """
    players = [player for player, thumbnails in avatars.items() if thumbnails]
    apart = np.array([[_distance(one, avatars[who]) for who in players] for one in shown])
    owners = {}
    for place, column in zip(*np.nonzero(apart <= FARTHEST), strict=True):
        near = apart <= 1.5 * apart[place, column] + MARGIN
        if near[place].sum() == near[:, column].sum() == 1:
            owners[int(place)] = players[column]
    return owners


def on_card(places: int, invoker: int | None, recognized: Mapping[int, int]) -> dict[int, int]:
    """The player in each place of a live card. Whoever began it is on it, so the last is theirs."""
    owners = dict(recognized)
    left = set(range(places)) - owners.keys()
    if invoker and len(left) == 1 and invoker not in owners.values():
        owners[left.pop()] = invoker
    return owners


def in_recap(
    scores: Sequence[int], grids: Sequence[Grid], sure: Mapping[int, int], *, in_order: bool
) -> dict[int, int]:
    """For each place, its entry among a recap's scores. `sure` has those known by other evidence.

    The picture follows the text, but may leave players off the end. Where that does not hold, only
    what is sure is kept, and what is then left alone with its score.
    """
    shown = [score_of(grid) for grid in grids]
    in_order = in_order and shown == list(scores[: len(shown)])
    entries: dict[int, int] = {}
    for score in set(scores):
        listed = [entry for entry, other in enumerate(scores) if other == score]
        places = [place for place, other in enumerate(shown) if other == score]
        tie = {place: sure[place] for place in places if sure.get(place) in listed}
        if in_order and all(place == entry for place, entry in tie.items()):
            tie = {place: place for place in places}
        elif len(listed) == len(places) == len(tie) + 1:
            [place] = set(places) - tie.keys()
            tie[place] = min(set(listed) - set(tie.values()))
        entries |= tie
    return entries


def _distance(one: bytes, thumbnails: Sequence[bytes]) -> float:
    levels = np.frombuffer(one, np.uint8).astype(int)
    return min(float(abs(levels - np.frombuffer(other, np.uint8)).mean()) for other in thumbnails)
