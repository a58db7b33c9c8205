"""Saying who a plain name in the Wordle app's recaps, or in a file, belongs to."""

from difflib import SequenceMatcher

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Person
from bot.features.results.assisted import mark_overlooked
from bot.features.results.dating import redate
from bot.features.results.saving import require_recordable
from bot.features.results.store import people
from bot.features.results.store.people import LooseName
from solver.feedback import excerpt


class Claims:
    """A player claims a name and an admin confirms it, or the admin links it directly."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock

    async def open_to(self, server: int, player: Person) -> list[LooseName]:
        """The names that can be claimed, those most like the player's own first."""
        await opt_outs.check(self._db.reader, player.id)
        if not (names := await people.loose_names(self._db.reader, server)):
            raise RequestError("Every name here has its player now, so there is none to claim.")
        return sorted(names, key=lambda loose: -_likeness(loose.name, player))

    async def find(self, server: int, placeholder: int) -> LooseName:
        for loose in await people.loose_names(self._db.reader, server):
            if loose.placeholder == placeholder:
                return loose
        raise RequestError(
            "That name is no longer free. If it went to the wrong person, an admin can move it "
            "with `/admin link`."
        )

    async def confirm(self, server: int, placeholder: int, player: Person) -> LooseName:
        loose = await self.find(server, placeholder)
        await self.link(server, loose.name, player)
        return loose

    async def link(self, server: int, typed: str, player: Person) -> str:
        """Give a player the scores under a name of the Wordle app's, and return that name."""
        async with self._db.write() as sql:
            await require_recordable(sql, player)
            name = _match_name(typed, list(await people.plain_names(sql, server)))
            await people.note_names(
                sql, server, [people.Sighting(player, self._clock(), people.LIVE)]
            )
            await people.link(sql, server, name, player.id)
            await people.resolve(sql, server, [name, *player.names])
            await redate(sql, server)
            await mark_overlooked(sql, self._clock(), server)
        return name

    async def complete_name(self, server: int, typed: str) -> list[str]:
        """The app's plain names with this in them, those tied to nobody first."""
        names = await people.plain_names(self._db.reader, server)
        found = [name for name in names if typed.casefold() in name.casefold()]
        return sorted(found, key=lambda name: not names[name])


def _likeness(name: str, player: Person) -> float:
    return max(SequenceMatcher(a=name.casefold(), b=own.casefold()).ratio() for own in player.names)


def _match_name(typed: str, names: list[str]) -> str:
    for name in (typed, typed.strip().removeprefix("@")):
        if name in names:
            return name
    alike = [name for name in names if name.casefold() == typed.strip("@ ").casefold()]
    if len(alike) != 1:
        raise RequestError(
            f"No recap or imported file here names {excerpt(typed)}. Pick a name from the list "
            "that appears as you type, or run `/admin import` first."
        )
    return alike[0]
