"""A game taken from a screenshot or corrected, and the hint or the review that it calls for."""

from dataclasses import dataclass

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Attachment, Post
from bot.features.coach.hints import GameHint, Hints
from bot.features.coach.reviews import Reviewed, Reviews
from bot.features.games.rules import Games, GameState, Purpose
from bot.features.pictures.reader import pictures_in
from bot.reading import parse_shares
from bot.reading.pictures import Screenshot


@dataclass(frozen=True)
class ScreenshotRequest:
    """Who sent a screenshot or a correction, and what they want done with it."""

    player: int
    server: int | None
    purpose: Purpose
    hard: bool | None = None  # None for the mode of the player's last game, if these rows keep it
    strategy: str | None = None
    answer: str | None = None  # of a lost game


@dataclass(frozen=True)
class ScreenshotResponse:
    """The game that was read, with a hint, a review or neither."""

    state: GameState
    purpose: Purpose
    shot: Screenshot | None  # None once the player has corrected it
    advised: GameHint | None = None
    reviewed: Reviewed | None = None


class ScreenshotGames:
    """Turns a screenshot's rows into a game, and gives it a hint or a review."""

    def __init__(self, app: App) -> None:
        self._games = app.service(Games)
        self._hints = app.service(Hints)
        self._reviews = app.service(Reviews)

    async def take(self, request: ScreenshotRequest, shot: Screenshot) -> ScreenshotResponse:
        aside = shot.over and request.purpose.wants_help
        state = await self._games.start_from_screenshot(
            request.player, shot.rows, hard=request.hard, aside=aside
        )
        return await self._respond(request, state, shot)

    async def correct(
        self, request: ScreenshotRequest, number: int, text: str, draft: int = 0
    ) -> ScreenshotResponse:
        """Put a form's rows in the place of those that were read, typed or refused."""
        wrong, _ = await self._games.to_correct(request.player, number, draft)
        state = await self._games.correct(wrong, text)
        if wrong.over and wrong.rows != state.game.rows:
            await self._reviews.withdraw(wrong.player, wrong.words)
        return await self._respond(request, state, None)

    async def _respond(
        self, request: ScreenshotRequest, state: GameState, shot: Screenshot | None
    ) -> ScreenshotResponse:
        """An unfinished game never gets a review, which would be help that marks nothing."""
        game, purpose = state.game, request.purpose
        if purpose.wants_help and not game.over:
            advised = await self._hints.hint(game.player, request.strategy, game.id)
            return ScreenshotResponse(state, purpose, shot, advised=advised)
        if purpose.wants_help and (game.answer or request.answer):
            reviewed = await self._reviews.of_game(request.server, game, request.answer)
            return ScreenshotResponse(state, purpose, shot, reviewed=reviewed)
        return ScreenshotResponse(state, purpose, shot)


def own_screenshots(player: int, post: Post) -> list[Attachment]:
    """The pictures in a player's own message. Beside a pasted grid, they are only chat."""
    pictures = pictures_in(post.attachments)
    if not pictures or any(share.rows for share in parse_shares(post.text)):
        return []
    if post.from_bot:
        raise RequestError("That picture shows no words. Use `/review` for your latest game.")
    if post.author.id != player:
        raise RequestError("That picture is someone else's. You can review only your own.")
    return pictures
