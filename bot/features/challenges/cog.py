"""/challenge, its buttons, and the job that keeps its public message up to date."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.chat.background import each, logged
from bot.chat.cog import PUBLIC, Client, FeatureCog, action
from bot.chat.fields import Field, filled_in
from bot.chat.messages import READ, lacking, person
from bot.chat.reply import ANYONE, Button, Form, Reply, Route, Upload
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show, shown
from bot.chat.sending import CLOCK_ERROR, SEARCHED
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.core.errors import RequestError
from bot.core.limits import Locks
from bot.core.models import Game
from bot.features.boards import STATS_LIMIT
from bot.features.challenges import START_LIMIT
from bot.features.challenges.rules import (
    LASTS,
    Challenges,
    RematchBegunError,
    Standings,
    checked_word,
)
from bot.features.challenges.store import Challenge, Outdated
from bot.features.challenges.text import (
    leaves_names_out,
    own_game_text,
    standings_text,
    whole_ranking,
)
from bot.features.coach import REVIEW_LIMIT
from bot.features.coach.views import review_reply
from bot.features.games import MOVE_LIMIT
from bot.features.games.cog import answer_guess_form
from bot.features.games.views import guess_form
from solver import SolverError

EDIT_PAUSE = 2  # seconds between edits in one channel
LONGEST_PAUSE = 3600  # seconds, after edits that Discord keeps refusing


class ChallengesCog(FeatureCog):
    """A challenge's public message is the answer to its command, and is then edited by its id."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._challenges = app.service(Challenges)
        self._editing = Locks()  # by challenge, so that an older text never lands on a newer
        self._rematching = Locks()  # by channel, so that a rematch is posted once
        self._backoffs: defaultdict[int, Backoff] = defaultdict(
            lambda: Backoff(EDIT_PAUSE, LONGEST_PAUSE)
        )

    async def cog_load(self) -> None:
        self._updating = self.every(timedelta(0), self._update_challenges)
        self._reviewing = self.every(timedelta(minutes=1), self._review_challenge_games)

    @FeatureCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._note_deleted(event.guild_id, [event.message_id])

    @FeatureCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._note_deleted(event.guild_id, event.message_ids)

    @app_commands.command(extras=PUBLIC | {"patience": FORM_PATIENCE})
    @app_commands.describe(
        hard="Hard mode: every guess must use the clues so far",
        my_word="Pick the word yourself, in a private form, and watch the others try",
    )
    async def challenge(
        self, interaction: Interaction, hard: bool = False, my_word: bool = False
    ) -> None:
        """Challenge this channel to solve one word, each in private."""
        if my_word:
            await show(interaction, _word_form(interaction.user.id, hard))
        else:
            await self._start(interaction, hard, None)

    @action("challenge-pick", patience=FORM_PATIENCE)
    async def another_word_button(self, interaction: Interaction, hard: int) -> None:
        await show(interaction, _word_form(interaction.user.id, bool(hard)))

    @action("challenge-word", ReplyMode.PUBLIC)
    async def word_form(self, interaction: Interaction, hard: int) -> None:
        try:
            word = checked_word(filled_in(interaction)["word"])
        except (RequestError, SolverError) as refusal:
            again = Button("Another word", Route("challenge-pick", interaction.user.id, (hard,)))
            await show(interaction, Reply(str(refusal), [again]))
        else:
            await self._start(interaction, bool(hard), word)

    @action("challenge-rematch", ReplyMode.PUBLIC)
    async def rematch_button(self, interaction: Interaction, number: int) -> None:
        """A rematch that has no message, as after a crash, gets one from the next press."""
        self.spend(interaction, START_LIMIT)
        async with self._rematching(interaction.channel_id or 0):
            try:
                standings = await self._challenges.rematch(number, person(interaction.user))
            except RematchBegunError as begun:
                standings = await self._challenges.standings(begun.rematch)
                if await self._has_message(standings.challenge):
                    await show(interaction, Reply(str(begun), [_play_button(begun.rematch)]))
                    return
            await self._post(interaction, standings)

    @action("challenge-play")
    async def play_button(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, MOVE_LIMIT)
        challenge, game = await self._challenges.join(number, person(interaction.user))
        pressed = interaction.message
        if challenge.message is None and pressed and not pressed.flags.ephemeral:
            await self._challenges.note_message(number, pressed.id)  # a crash kept it from us
        self._updating.wake()
        await show(interaction, _own_game(challenge, game))

    @action("challenge-guess", ReplyMode.IN_PLACE, FORM_PATIENCE)
    async def guess_button(self, interaction: Interaction, number: int) -> None:
        challenge, game = await self._challenges.game(number, interaction.user.id)
        if challenge.over or game.over:
            await show(interaction, _own_game(challenge, game), in_place=True)
        else:
            route = Route("challenge-guessed", game.player, (number,))
            await show(interaction, guess_form(game, route))

    @action("challenge-guessed", ReplyMode.IN_PLACE)
    async def guessed_form(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, MOVE_LIMIT)

        async def guess(word: str) -> Reply:
            challenge, game = await self._challenges.guess(number, interaction.user.id, word)
            if game.over:
                self._updating.wake()
                self._reviewing.wake()
            return _own_game(challenge, game)

        async def unchanged() -> Reply:
            return _own_game(*await self._challenges.game(number, interaction.user.id))

        await answer_guess_form(interaction, guess, unchanged)

    @action("challenge-review")
    async def review_button(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        challenge, game = await self._challenges.game(number, interaction.user.id)
        reply = review_reply(game.player, await self._challenges.review(challenge, game))
        await show(interaction, reply if challenge.over else _without_share(reply))

    @action("challenge-standings")
    async def standings_button(self, interaction: Interaction, number: int) -> None:
        """It works even if the public message is gone, or cannot be edited."""
        self.spend(interaction, STATS_LIMIT)
        standings = await self._challenges.standings(number)
        files = []
        if leaves_names_out(standings):
            files.append(Upload("standings.txt", whole_ranking(standings).encode()))
        await show(interaction, Reply(standings_text(standings), attachments=files))

    @action("challenge-end", ReplyMode.IN_PLACE)
    async def end_button(self, interaction: Interaction, number: int) -> None:
        """The press itself changes the message, which takes no permission."""
        await self._challenges.end(number, interaction.user.id)
        try:
            async with self._editing(number):
                standings = await self._challenges.standings(number)
                await show(interaction, _public(standings), in_place=True)
                await self._challenges.note_shown(standings.challenge)
        finally:
            self._updating.wake()

    async def _start(self, interaction: Interaction, hard: bool, own_word: str | None) -> None:
        self.spend(interaction, START_LIMIT)
        server, channel = self.server(interaction), interaction.channel_id or 0
        standings = await self._challenges.start(
            server, channel, person(interaction.user), hard=hard, own_word=own_word
        )
        await self._post(interaction, standings)

    async def _post(self, interaction: Interaction, standings: Standings) -> None:
        await show(interaction, _public(standings))
        with logged("note a challenge's message"):  # the first press of Play makes up for it
            message = await shown(interaction)
            await self._challenges.note_message(standings.challenge.id, message.id)

    async def _has_message(self, challenge: Challenge) -> bool:
        """One whose id is not known may have gone out just before a crash, so it is looked for."""
        if challenge.message:
            return True
        known = self.client.get_channel(challenge.channel)
        if known is None or lacking(known, *READ):
            return False
        channel = self.client.get_partial_messageable(challenge.channel)
        since = challenge.ends_at - LASTS - CLOCK_ERROR
        async for message in channel.history(limit=SEARCHED, after=since):
            if message.author == self.client.user and _has_play_button(message, challenge.id):
                await self._challenges.note_message(challenge.id, message.id)
                return True
        return False

    async def _note_deleted(self, server: int | None, messages: Collection[int]) -> None:
        if server:
            with logged("note that a challenge's message is gone"):
                await self._challenges.note_deleted(server, messages)

    async def _review_challenge_games(self) -> None:
        await self._challenges.review_finished_games()
        self._updating.wake()

    async def _update_challenges(self) -> None:
        """Edit one outdated message in each channel, and pause before the next round."""
        await self._challenges.end_those_out_of_time()
        outdated = filter(self._can_edit, await self._challenges.outdated())
        if one_per_channel := {message.channel: message for message in outdated}:
            await each(one_per_channel.values(), self._edit)
            await asyncio.sleep(EDIT_PAUSE)
            self._updating.wake()

    def _can_edit(self, outdated: Outdated) -> bool:
        """A channel is unknown to the client once it is deleted, or is an archived thread."""
        channel = self.client.get_channel(outdated.channel)
        backoff = self._backoffs.get(outdated.challenge)
        in_reach = channel is not None and not lacking(channel, "view_channel")
        return in_reach and (backoff is None or backoff.due)

    async def _edit(self, outdated: Outdated) -> None:
        number, channel = outdated.challenge, self.client.get_partial_messageable(outdated.channel)
        with logged("update a challenge's message"):
            async with self._editing(number):
                standings = await self._challenges.standings(number)
                message = channel.get_partial_message(outdated.message)
                try:
                    await message.edit(**_public(standings).body())
                except discord.NotFound:
                    await self._challenges.note_message(number, None)
                await self._challenges.note_shown(standings.challenge)
            self._backoffs.pop(number, None)
            return
        self._backoffs[number].failed()


def _public(standings: Standings) -> Reply:
    number = standings.challenge.id
    if standings.challenge.over:
        route = Route("challenge-rematch", ANYONE, (number,))
        buttons = [Button("Rematch", route, ButtonStyle.success)]
    else:
        buttons = [_play_button(number), Button("End", Route("challenge-end", ANYONE, (number,)))]
    if leaves_names_out(standings):
        buttons.append(_standings_button(number))
    return Reply(standings_text(standings), buttons, public=True)


def _own_game(challenge: Challenge, game: Game) -> Reply:
    def button(label: str, action: str) -> Button:
        return Button(label, Route(action, game.player, (challenge.id,)), ButtonStyle.success)

    if game.over:
        buttons = [button("Review", "challenge-review"), _standings_button(challenge.id)]
    elif challenge.over:
        buttons = [_standings_button(challenge.id)]
    else:
        buttons = [button("Guess", "challenge-guess")]
    return Reply(own_game_text(challenge, game), buttons)


def _without_share(review: Reply) -> Reply:
    """How many words each row left would tell those who are still playing what was guessed."""
    buttons = [button for button in review.buttons if button.route.action != "share-review"]
    return replace(review, buttons=buttons)


def _has_play_button(message: discord.Message, number: int) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    play = str(_play_button(number).route)
    return any(button.custom_id == play for row in rows for button in row.children)


def _play_button(number: int) -> Button:
    return Button("Play", Route("challenge-play", ANYONE, (number,)), ButtonStyle.success)


def _standings_button(number: int) -> Button:
    return Button("Standings", Route("challenge-standings", ANYONE, (number,)))


def _word_form(starter: int, hard: bool) -> Form:
    field = Field("word", "Word", "Five letters", 20, note="It stays secret until the end.")
    return Form("Pick the word", Route("challenge-word", starter, (hard,)), [field])


COGS = (ChallengesCog,)
