"""People in several servers, doing all that people do, and noting it in the ledger."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from solver import score_guess
from tests.faults.challenges import Challenges
from tests.faults.ledger import Game, Row
from tests.loopback import Channel, User
from tests.shares import NOW, TODAY, share

SECRET = "moist"
GUESSES = ("crane", "pudgy", "whelk", "fjord", "blitz", "vixen", "chump", "gawky", "derby", "flank")
IDLE = timedelta(hours=6)
NOT_SAVED = "nothing was saved"
PAUSE = 0.02  # mean seconds between actions
WEIGHTS = {
    "paste": 30,
    "chat": 4,
    "mistake": 2,
    "mend": 2,
    "thread": 1,
    "edit": 10,
    "delete": 8,
    "edit_settled": 3,
    "delete_settled": 3,
    "purge": 1,
    "app_recap": 2,
    "submit": 8,
    "move": 20,
    "challenge": 12,
    "hint": 4,
    "board": 5,
    "start_import": 2,
}


@dataclass
class Group:
    channel: Channel
    players: list[User]
    app_players: list[User]  # they paste nothing, so the time zone alone dates the app's recaps
    archives: list[Channel] = field(default_factory=list)
    threads: list[Channel] = field(default_factory=list)
    app_recaps: set[int] = field(default_factory=set)


class Traffic:
    def __init__(self, club, ledger, rng, *, servers, archives):
        self.club, self.ledger, self.rng = club, ledger, rng
        self.counts = Counter()
        self.challenges = Challenges(club, ledger, rng, self.counts)
        self.bot_is_up = False
        self.groups = [self._group(number, archives) for number in range(servers)]
        self._busy = {}  # each person's command that is under way

    @property
    def today(self):
        return _puzzle_at(self.club.now)

    async def run(self):
        while True:
            [name] = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            group = self.rng.choice(self.groups)
            self.club.let_pass(milliseconds=100)
            await getattr(self, name)(group, self.rng.choice(group.players))
            await asyncio.sleep(self.rng.expovariate(1 / PAUSE))

    async def finish(self):
        await asyncio.gather(*self._busy.values())

    @asynccontextmanager
    async def no_commands(self):
        was_up, self.bot_is_up = self.bot_is_up, False
        await self.finish()
        yield
        self.bot_is_up = was_up

    # Messages, which go on whether the bot is there or not

    async def paste(self, group, user):
        text, row = self._result(group, user)
        await self._post(self.club.seed(user, text, group.channel), [row], "pastes")

    async def paste_for(self, group, user, puzzle, score, text=None):
        message = self.club.seed(user, text or share(puzzle, score), group.channel)
        row = Row(group.channel.guild, puzzle, user.id, 0, score, False)
        await self._post(message, [row], "pastes")
        return message

    async def chat(self, group, user):
        await self._post(self.club.seed(user, "phew", group.channel), [], "other messages")

    async def mistake(self, group, user):
        """A grid that contradicts its score, or someone's paste forwarded."""
        if self.rng.random() < 0.3 and (pasted := self._recent_paste(group)):
            await self._post(self.club.seed_forward(user, pasted, group.channel), [], "forwards")
        else:
            text = share(self.today, 4).replace("4/6", "2/6")
            self.ledger.refused.add(message := self.club.seed(user, text, group.channel))
            await self._post(message, [], "refused pastes")

    async def mend(self, group, _):
        """Only one that has been answered, or the bot may not know to look at it again."""
        replied_to = [reply.reference for reply in self.club.said(group.channel)]
        answered = [
            message
            for message in self.club.history(group.channel)
            if message in self.ledger.refused and self._is_recent(message)
            if message in replied_to or "❓" in message.reactions
        ]
        if answered:
            self.ledger.refused.remove(message := self.rng.choice(answered))
            text, row = self._result(group, message.author, _puzzle_at(message.sent_at))
            self.ledger.said[message] = [row._replace(message=message.id)]
            self.counts["refused pastes mended"] += 1
            await self.club.edit(message, text)

    async def thread(self, group, user):
        """Open one and paste in it, or delete the last."""
        if not group.threads:
            group.threads.append(thread := await self.club.create_thread("day", group.channel))
            text, row = self._result(group, user)
            await self._post(self.club.seed(user, text, thread), [row], "pastes")
            return
        for message in self.club.history(thread := group.threads.pop()):
            if message in self.ledger.said:
                (self.ledger.keep if self.ledger.is_ticked(message) else self.ledger.doubt)(message)
        self.counts["threads deleted"] += 1
        await self.club.delete_channel(thread)

    async def app_recap(self, group, _):
        if (puzzle := self.today - 1) not in group.app_recaps:
            group.app_recaps.add(puzzle)
            scores = dict(zip(self.rng.sample(range(2, 7), 2), group.app_players, strict=True))
            lines = {score: [user] for score, user in scores.items()}
            message = self.club.wordle.recap(lines, group.channel, streak=puzzle - TODAY + 9)
            rows = [Row(group.channel.guild, puzzle, u.id, 0, s, True) for s, u in scores.items()]
            await self._post(message, rows, "app recaps")

    async def edit(self, group, _):
        if message := self._recent_paste(group):
            text, row = self._result(group, message.author, self.ledger.said[message][0].puzzle)
            withdrawn = self.rng.random() < 0.3
            self.ledger.said[message] = [] if withdrawn else [row._replace(message=message.id)]
            self.counts["edits"] += 1
            await self.club.edit(message, "never mind" if withdrawn else text)

    async def delete(self, group, _):
        if message := self._recent_paste(group):
            del self.ledger.said[message]
            self.ledger.deleted.add(message)
            self.counts["deletes"] += 1
            await self.club.delete(message)

    async def edit_settled(self, group, _):
        if message := self._settled_paste(group):
            text, row = self._result(group, message.author, self.ledger.said[message][0].puzzle)
            self.ledger.keep(message, [row._replace(message=message.id)])
            self.counts["settled pastes edited"] += 1
            await self.club.edit(message, self.rng.choice([text, text, "never mind"]))

    async def delete_settled(self, group, _):
        if message := self._settled_paste(group):
            self.ledger.keep(message)
            self.counts["settled pastes deleted"] += 1
            await self.club.delete(message)

    async def purge(self, group, _):
        """A bulk delete. If the bot misses the event, a new paste looks just deleted."""
        ticked = self._ticked_pastes(group)
        if len(ticked) >= 3:
            for message in (messages := self.rng.sample(ticked, 3)):
                (self.ledger.keep if self.ledger.is_settled(message) else self.ledger.doubt)(
                    message
                )
            self.counts["bulk deletes"] += 1
            await self.club.bulk_delete(messages)

    async def purge_in_plain_sight(self, group, patience):
        """In calm weather the bot gets the event, so even the newest results have to stay."""
        pastes = [await self.paste_for(group, who, self.today, 6) for who in group.players[:2]]
        await self.club.wait_for(lambda: all(paste.reactions for paste in pastes), patience)
        for paste in pastes:
            self.ledger.keep(paste)
        self.counts["bulk deletes of new pastes"] += 1
        await self.club.bulk_delete(pastes)
        later = await self.paste_for(group, group.players[2], self.today, 6)
        await self.club.wait_for(lambda: later.reactions, patience)  # writes keep their order

    # Commands, of which each person has one under way at a time

    async def submit(self, group, user):
        self._begin(user, self._submit, group, user)

    async def move(self, group, user):
        self._begin(user, self._move, group, user)

    async def challenge(self, group, user):
        self._begin(user, self.challenges.take_a_turn, group, user)

    async def hint(self, group, user):
        self._begin(user, self.ask, group, user, "hint")

    async def board(self, group, user):
        period = self.rng.choice(["today", "yesterday", "week", "all"])
        self._begin(user, self.ask, group, user, "leaderboard", period=period)

    async def start_import(self, group, _):
        self._begin(self.club.admin, self._import, group)

    def _begin(self, user, command, *arguments, **options):
        if self.bot_is_up and (user not in self._busy or self._busy[user].done()):
            if user in self._busy:
                self._busy[user].result()  # so that a mistake in the test itself is not lost
            self._busy[user] = asyncio.create_task(command(*arguments, **options))

    async def ask(self, group, user, name, **options):
        self.counts[f"/{name}"] += 1
        return _text(await self.club.slash(user, name, group.channel, **options))

    async def _submit(self, group, user):
        form = await self.club.slash(user, "submit", group.channel)
        if form.modal:
            text, row = self._result(group, user)
            reply = await self.club.submit(form, {"result": text})
            self.counts["/submit"] += 1
            if f"Wordle {row.puzzle:,}" in _text(reply):
                self.ledger.promised.add(row._replace(message=reply.id))
            elif NOT_SAVED in _text(reply):
                self.counts["writes refused"] += 1
            else:
                self.ledger.doubtful.add(row._replace(message=reply.id))

    async def _move(self, group, user):
        game = self.ledger.games.setdefault(user.id, Game(self.club.now))
        before, asked_at = game.possible, self.club.now
        unused = [word for word in GUESSES if not any(word in words for words in before)]
        if not unused or max(map(len, before)) >= self.rng.choice([2, 5, 5]):
            name, options, after = "undo", {}, {words[:-1] for words in before}
        else:
            word = self.rng.choice(unused)
            name, options = "guess", {"word": word, "colors": score_guess(word, SECRET)}
            after = {(*words, word) for words in before}
            after |= {(word,)} if asked_at - game.confirmed_at >= IDLE else set()
        game.possible = before | after
        text = await self.ask(group, user, name, **options)
        if NOT_SAVED in text:
            game.possible = before
            self.counts["writes refused"] += 1
        elif "🟩" in text or "⬛" in text or "Took back" in text:
            shown = tuple(re.findall("`([a-z]{5})`", text.lower()))
            if shown not in after:
                self.ledger.wrong_replies.append(f"/{name} showed {shown}, not one of {after}")
            game.possible, game.confirmed_at = {shown}, asked_at
            self.counts["moves acknowledged"] += 1

    async def _import(self, group):
        channel = self.rng.choice([group.channel, *group.archives])
        text = await self.ask(group, self.club.admin, "admin import", channel=channel)
        if text.startswith("Importing") and channel in self.ledger.archives:
            self.ledger.imported.add(channel)

    async def _post(self, message, rows, kind):
        self.ledger.said[message] = [row._replace(message=message.id) for row in rows]
        self.counts[kind] += 1
        await self.club.announce(message)

    def _result(self, group, user, puzzle=None):
        puzzle = puzzle or self.today - self.rng.randrange(2)
        score, gridless = self.rng.randint(1, 7), self.rng.random() < 0.2
        text = share(puzzle, score, grid=[] if gridless else None)
        return text, Row(group.channel.guild, puzzle, user.id, 0, score, gridless)

    def _recent_paste(self, group):
        """Often the very last, so that a change races the paste itself."""
        ids = group.channel.message_ids[-self.rng.choice([1, 5, 60]) :]
        pastes = [
            message
            for message in map(self.club.messages.get, ids)
            if self.ledger.said.get(message)
            and message.author in group.players
            and self._is_recent(message)
        ]
        return self.rng.choice(pastes) if pastes else None

    def _ticked_pastes(self, group):
        pastes = filter(self.ledger.is_ticked, self.club.history(group.channel))
        return [message for message in pastes if message.author in group.players]

    def _settled_paste(self, group):
        """Often one of the latest, which catching up still reads."""
        settled = list(filter(self.ledger.is_settled, self._ticked_pastes(group)))
        return self.rng.choice(settled[-self.rng.choice([5, 500]) :]) if settled else None

    def _is_recent(self, message):
        return not self.ledger.is_settled(message)

    def _group(self, number, archives):
        club = self.club
        guild = club.add_guild()
        club.add_member(club.admin, guild)
        people = [club.add_user(f"player{number}-{place}", guild) for place in range(10)]
        group = Group(club.add_channel("wordle", guild), people[:8], people[8:])
        for place in range(archives):
            group.archives.append(channel := club.add_channel(f"archive{place}", guild))
            self.ledger.archives[channel] = rows = []
            for _ in range(250):
                user, ago = self.rng.choice(group.players), self.rng.randint(10, 30)
                text, row = self._result(group, user, TODAY - ago)
                message = club.seed(user, text, channel, at=NOW - timedelta(days=ago))
                rows.append(row._replace(message=message.id))
        return group


def _puzzle_at(moment):
    return TODAY + (moment.date() - NOW.date()).days


def _text(result):
    return result.text if result.messages else ""
