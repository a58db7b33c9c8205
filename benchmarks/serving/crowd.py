"""The people of 1,000 servers, and what they type."""

import asyncio
import itertools
import random
import time
from collections import deque
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from tests.loopback import File
from tests.pictures import app_picture, screenshot

from .data import NOW, TODAY, YEAR, Group, Rows, answers, chat, fill, game, share, wins
from .schedules import set_up

SERVERS, PLAYERS, GIANT = 1000, 20_000, 1000  # one server is a giant, with a year of results
FIRST_ID = 10**18  # of the players
DAYS = 34  # of results in the other servers, which makes a million in all
ARCHIVE = 50_000  # messages for the giant to import
PLAYING = 200  # people who are in the middle of a game
CHALLENGERS = 10  # of the servers, in which challenges are played
PICTURED = 30  # games of which there are pictures, drawn before the clock starts
PHOTOGRAPHERS = 200  # people who post screenshots
BETWEEN_ROWS = 2  # seconds, in a game in the Wordle app
MIX = {  # commands in five seconds, at a scale of 1
    "guess": 40,
    "hint": 20,
    "candidates": 4,
    "undo": 2,
    "review": 3,
    "compare": 2,
    "today": 15,
    "week": 4,
    "month": 2,
    "all": 2,
    "stats": 4,
    "versus": 1,
    "submit": 1,
    "grid review": 3,
    "picture": 1,
    "opener": 0.5,
    "records": 0.5,
    "challenge": 5,
}
REFUSALS = ("very busy", "nothing was saved", "went wrong", "in a minute", "did not take")


@dataclass(frozen=True)
class Answered:
    kind: str
    at: float
    acknowledged: float | None  # after so many seconds
    seconds: float  # until the answer itself
    refused: bool
    charts: int
    forecast: bool  # whether it names that strategy


class Crowd:
    def __init__(self, discord: Any) -> None:
        self.answered: list[Answered] = []
        self.pasted: list[Any] = []
        self._discord, self._rng = discord, random.Random(0)
        self._channels = [discord.channel]
        self._channels += [
            discord.add_channel("wordle", discord.add_guild()) for _ in range(SERVERS - 1)
        ]
        self._members: dict[Any, list[Any]] = {channel: [] for channel in self._channels}
        homes = itertools.chain([discord.channel] * GIANT, itertools.cycle(self._channels[1:]))
        self._people = []
        for number, home in zip(range(PLAYERS), homes, strict=False):
            user = discord.add_user(f"player{number}", home.guild, id=FIRST_ID + number)
            self._members[home].append(user)
            self._people.append((user, home))
        # A screenshot of a game that is on the board already adds no result, so these never paste.
        self._sharers = self._people[:-PHOTOGRAPHERS]
        self._photographers = itertools.cycle(self._people[-PHOTOGRAPHERS:])
        self._archive = discord.add_channel("archive")
        for ago, player, text in chat(ARCHIVE, GIANT, self._rng):
            at = NOW - timedelta(days=ago)
            discord.seed(self._people[player][0], text, self._archive, at=at)
        pictured = wins(TODAY)[:PICTURED]
        self._cards = [_cards(rows) for rows in pictured]
        self._finished = [_screenshot(rows) for rows in pictured]
        self._begun = [_screenshot(rows[:2]) for rows in pictured if len(rows) > 2]
        self._challenges: dict[Any, Any] = {}  # by channel, the public message
        self._games = [game(self._rng) for _ in range(2000)]
        self._playing = deque(
            (user, home, self._rng.choice(self._games), 0)
            for user, home in self._rng.sample(self._people[GIANT:], PLAYING)
        )

    async def store(self, path: Path) -> None:
        """Make the database that these people would have left behind."""
        groups: list[Group] = []
        for home, users in self._members.items():
            days = YEAR if len(users) == GIANT else DAYS
            groups.append((home.guild, home.id, [user.id for user in users], days))
        await fill(path, groups)
        await set_up(path, self._discord, self._channels, self._people)

    async def paste(self) -> None:
        user, home = self._rng.choice(self._sharers)
        self.pasted.append(await self._discord.say(user, share(TODAY, self._rng), home))

    async def talk(self) -> None:
        user, home = self._rng.choice(self._people)
        await self._discord.say(user, "That one took me all morning", home)

    async def app_game(self) -> None:
        """The app posts a card, and draws it again after each guess."""
        app, (user, home) = self._discord.wordle, self._rng.choice(self._sharers)
        first, *later = self._rng.choice(self._cards)
        card = await self._discord.announce(app.playing(user, home, picture=first))
        for picture in later:
            await asyncio.sleep(BETWEEN_ROWS)
            await app.redraw(card, picture)

    async def spoiler(self) -> None:
        user, home = next(self._photographers)
        file = File("SPOILER_game.png", self._rng.choice(self._finished))
        await self._discord.say(user, "", home, files=[file])

    async def command(self) -> None:
        rng = self._rng
        [kind] = rng.choices(list(MIX), list(MIX.values()))
        user, home = rng.choice(self._people)
        match kind:
            case "guess" | "hint" | "candidates" | "undo":
                await self._play(kind)
            case "challenge":
                await self._challenge(rng.choice(self._channels[:CHALLENGERS]))
            case "review":
                won = rng.choice([rows for rows in self._games[:200] if rows[-1][1] == "GGGGG"])
                await self._slash(kind, user, kind, home, words=" ".join(w for w, _ in won))
            case "compare":
                await self._slash(kind, user, kind, home, word=rng.choice([*answers().values()]))
            case "versus":
                other = rng.choice([each for each in self._members[home] if each is not user])
                await self._slash(kind, user, kind, home, player=other)
            case "grid review":
                await self._slash(kind, user, "review", home)
            case "picture":
                file = File("game.png", rng.choice(self._begun))
                await self._slash(kind, user, "hint", home, picture=file)
            case "opener":
                await self._slash(kind, user, kind, home, word=rng.choice(self._games)[0][0])
            case "stats" | "submit" | "records":
                await self._slash(kind, user, kind, home)
            case _:
                await self._slash(kind, user, "leaderboard", home, period=kind)

    async def giant_import(self) -> None:
        owner = self._discord.owner
        await self._slash("import", owner, "admin import", self._archive, channel=self._archive)

    async def giant_board(self) -> None:
        user, home = self._rng.choice(self._people[:GIANT])
        await self._slash("giant's board", user, "leaderboard", home, period="all")

    async def _play(self, kind: str) -> None:
        """The next step of someone's game. A game opens with a guess, whatever was drawn."""
        if not self._playing:  # they are all waiting for the bot, so another person sits down
            self._playing.append((*self._rng.choice(self._people), self._games[0], 0))
        user, home, rows, turn = self._playing.popleft()
        if kind == "guess" or not turn:
            await self._slash(
                "guess", user, "guess", home, word=rows[turn][0], colors=rows[turn][1]
            )
            turn += 1
        else:
            await self._slash(kind, user, kind, home)
            turn -= kind == "undo"
        if turn == len(rows):
            rows, turn = self._rng.choice(self._games), 0
        self._playing.insert(
            self._rng.randint(0, len(self._playing)) // 4, (user, home, rows, turn)
        )

    async def _challenge(self, home: Any) -> None:
        """Start a challenge, or open someone's game in it and make two guesses."""
        discord, user = self._discord, self._rng.choice(self._members[home])
        if home not in self._challenges:
            self._note("challenge", reply := await discord.slash(user, "challenge", home))
            if reply.messages and "Play" in reply.message.buttons:
                self._challenges[home] = reply.message
            return
        self._note("challenge", reply := await discord.click(user, self._challenges[home], "Play"))
        for word, _ in self._rng.choice(self._games)[:2]:
            if reply.messages and "Guess" in reply.message.buttons:
                if (form := await discord.click(user, reply.message, "Guess")).modal:
                    self._note("challenge", await discord.submit(form, {"Word": word}))
                else:
                    self._note("challenge", form)

    async def _slash(self, kind: str, user: Any, name: str, home: Any, **options: Any) -> None:
        reply = await self._discord.slash(user, name, home, **options)
        if reply.modal:
            filled = await self._discord.submit(reply, {"result": share(TODAY - 1, self._rng)})
            self._note(kind, filled, form_seconds=reply.ack_seconds)
        else:
            self._note(kind, reply)

    def _note(self, kind: str, reply: Any, form_seconds: float = 0) -> None:
        acknowledged = reply.ack_seconds and max(form_seconds, reply.ack_seconds)
        waited = time.monotonic() - reply.started
        refused = not reply.messages or any(words in reply.text for words in REFUSALS)
        seconds = waited if reply.deferred or refused else reply.ack_seconds
        charts = len(reply.files) if reply.messages else 0
        forecast = not refused and "forecast" in reply.text
        self.answered.append(
            Answered(kind, reply.started, acknowledged, seconds, refused, charts, forecast)
        )


def _cards(rows: Rows) -> list[bytes]:
    grid = [colors for _, colors in rows]
    return [app_picture([grid[:shown]], TODAY) for shown in range(1, len(grid) + 1)]  # type: ignore[no-untyped-call]


def _screenshot(rows: Rows) -> bytes:
    picture: bytes = screenshot([word for word, _ in rows], answers()[TODAY])  # type: ignore[no-untyped-call]
    return picture
