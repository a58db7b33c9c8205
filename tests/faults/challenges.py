"""Challenges under faults: playing them, and what has to hold of them."""

import re

WORD = "moist"
MISSES = ("crane", "pudgy", "whelk", "fjord", "blitz", "vixen", "chump", "gawky")


class Challenges:
    """Each server plays one challenge after another, and every answer is noted."""

    def __init__(self, club, ledger, rng, counts):
        self._club, self._ledger, self._rng, self._counts = club, ledger, rng, counts
        self.posted = []  # each public message, with its challenge's number and its starter
        self.possible = {}  # by challenge and player, each list of words that the game may hold

    async def take_a_turn(self, group, user):
        mine = [each for each in self.posted if each[0].channel is group.channel]
        if not mine or "Play" not in mine[-1][0].buttons:
            await self._start(group, user)
            return
        public, number, starter = mine[-1]
        if user is not starter:
            await self._guess(public, number, user)
        elif self._rng.random() < 0.3:
            await self._club.click(user, public, "End")

    def broken_promises(self):
        """What is wrong at any moment."""
        rows = self._ledger.query("SELECT challenge, player, words FROM challenge_players")
        stored = {(number, player): words for number, player, words in rows}
        problems = [
            f"the challenge game {key} is {stored.get(key)!r}, not one of {possible}"
            for key, possible in self.possible.items()
            if stored.get(key) not in possible
        ]
        for public, number, _ in self.posted:
            for text in (public.text, *(text for _, text in public.edits)):
                shown = text.replace(f"||{WORD.upper()}||", "") if "is over" in text else text
                if re.search("|".join([WORD, *MISSES]), shown.lower()):
                    problems.append(f"challenge {number} gave a word away: {text}")
        return problems

    def outdated(self):
        """What is wrong once the bot has had time to edit its messages."""
        query = "SELECT id FROM challenges WHERE ended AND message NOT NULL"
        ended = {number for (number,) in self._ledger.query(query)}
        return [
            f"challenge {number} has ended, and shows: {public.text}"
            for public, number, _ in self.posted
            if number in ended and ("is over" not in public.text or "Working out" in public.text)
        ]

    async def _start(self, group, user):
        form = await self._club.slash(user, "challenge", group.channel, my_word=True)
        if form.modal:
            reply = await self._club.submit(form, {"Word": WORD})
            if reply.messages and "Play" in reply.message.buttons:
                number = int(re.search(r"challenge-play:0:(\d+)", str(reply.message.components))[1])
                self.posted.append((reply.message, number, user))
                self._counts["challenges"] += 1

    async def _guess(self, public, number, user):
        pressed = await self._club.click(user, public, "Play")
        if not pressed.messages or "Guess" not in pressed.message.buttons:
            return
        game, key = pressed.message, (number, user.id)
        before = _words_in(game)
        if before not in self.possible.get(key, {""}):
            self._ledger.wrong_replies.append(f"Play showed {before!r}, not {self.possible[key]}")
        self.possible[key] = {before}
        if (form := await self._club.click(user, game, "Guess")).modal:
            word = self._rng.choice([WORD, *(miss for miss in MISSES if miss not in before)])
            after = f"{before} {word}".strip()
            self.possible[key].add(after)
            await self._club.submit(form, {"Word": word})
            if _words_in(game) == after:
                self.possible[key] = {after}
                self._counts["challenge guesses acknowledged"] += 1


def _words_in(game):
    return " ".join(re.findall("`([a-z]{5})`", game.text.lower()))
