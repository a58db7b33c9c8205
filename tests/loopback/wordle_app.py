"""The messages of Discord's own Wordle app, as public bots' parsers and fixtures show them."""

from tests.loopback.model import (
    COMPONENTS_V2,
    GUILD_INSTALL,
    Component,
    Kind,
    Message,
    Result,
    User,
)

APP_ID = 1211781489931452447


class WordleApp:
    """Each method seeds a message. To post it live, pass it to `FakeDiscord.announce`."""

    def __init__(self, world):
        self.world, self.user = world, User("Wordle", bot=True, id=APP_ID)
        world.users[APP_ID] = self.user

    def recap(self, scores, where=None, *, streak=1, at=None) -> Message:
        """Yesterday's results, from whole text or from `{3: [user], "X": ["Plain Name"]}`."""
        text = scores if isinstance(scores, str) else _recap_text(scores, streak)
        return self.world.seed(self.user, text, where, at=at)

    def playing(self, player, where=None, *, at=None) -> Message:
        where = where or self.world.channel
        text = f"{player.name_in(where.guild)} was playing"
        return self._for(player, text, where, at)

    def share(self, player, text, where=None, *, at=None) -> Message:
        """The app's /share, whose text is in a container and whose content is empty."""
        display = {"type": Component.TEXT, "id": 2, "content": text}
        container = {"type": Component.CONTAINER, "id": 1, "components": [display]}
        where = where or self.world.channel
        return self._for(player, "", where, at, flags=COMPONENTS_V2, components=[container])

    def _for(self, player, text, where, at, **parts):
        cause = Result(player, where, Kind.COMMAND, id=self.world.new_id(at))
        cause.owners = {GUILD_INSTALL: where.guild}
        return self.world.seed(self.user, text, where, at=at, interaction=cause, **parts)


def _recap_text(scores, streak):
    lines = [f"**Your group is on a {streak} day streak!** 🔥 Here are yesterday's results:"]
    for place, score in enumerate(sorted(scores, key=str)):
        names = (p.mention if isinstance(p, User) else f"@{p}" for p in scores[score])
        crown = "👑 " if place == 0 and score != "X" else ""
        lines.append(f"{crown}{score}/6: {' '.join(names)}")
    return "\n".join(lines)
