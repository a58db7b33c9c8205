"""Results with no grid, from which no word can be deduced. So par is 4 unless a test sets one."""

from tests.features.group import noon_of
from tests.shares import share


async def played(group, player, scores):
    for puzzle, score in scores.items():
        await group.say(player, share(puzzle, score, grid=[]), noon_of(puzzle))
