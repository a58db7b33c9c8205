import asyncio
import itertools
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.core.models import Attachment
from bot.features.results.store import standings
from tests.features.group import APP, SERVER
from tests.pictures import avatar
from tests.shares import TODAY

CHANNEL = 50


class Channel:
    """A channel of the group's server, whose pictures are served from loopback."""

    def __init__(self, group):
        self.group, self.files, self.downloads = group, {}, []
        self._ids = itertools.count(1)
        self.during_download = None
        self.reading = None  # what came of the latest picture
        self.endless = set()  # the files whose download never finishes

    async def serve(self, request):
        self.downloads.append(key := int(request.match_info["key"]))
        self.user_agent = request.headers["User-Agent"]
        if during := self.during_download:
            self.during_download = None
            await during()
        if key in self.endless:
            return await self._serve_without_end(request, self.files[key])
        return web.Response(body=self.files[key]) if key in self.files else web.Response(status=500)

    async def _serve_without_end(self, request, data):
        response = web.StreamResponse()
        await response.prepare(request)
        await response.write(data)
        await asyncio.Event().wait()

    def file(self, data, **traits):
        self.files[key := next(self._ids)] = data
        return Attachment(
            key, str(self.server.make_url(f"/{key}")), len(data), "image/png", **traits
        )

    def post(self, author, data, text="", *, spoiler=False, at=None, **traits):
        files = (self.file(data, spoiler=spoiler),)
        post = replace(self.group.post(author, text, at), channel=CHANNEL, attachments=files)
        return replace(post, **traits)

    def card(self, player, data, **traits):
        return self.post(APP, data, f"{player.name} was playing", invoker=player, **traits)

    def redrawn(self, post, data):
        self.group.let_pass(seconds=20)
        return replace(post, attachments=(self.file(data),), edited_at=self.group.clock())

    async def avatar_urls(self, player):
        return [self.file(avatar(player)).url]

    async def arrives(self, post):
        """As the gateway would tell of it."""
        await self.group.recorder.record(SERVER, post, edit=bool(post.edited_at))
        async with self.group.posted_pictures.queued(SERVER, [post]) as posts:
            for queued in posts:
                posted = self.group.posted_pictures
                self.reading = await posted.read(SERVER, queued, self.avatar_urls)
        return post

    async def refusal(self, post):
        """What is said in public of a message's picture."""
        await self.arrives(post)
        return self.reading.outcome.parsed.why_refused

    async def grids(self, puzzle=TODAY):
        results = await standings.of_puzzle(self.group.db.reader, SERVER, puzzle)
        return {result.player: result.grid for result in results}


@pytest.fixture
async def channel(group):
    channel, app = Channel(group), web.Application()
    app.router.add_get("/{key}", channel.serve)
    async with TestServer(app, host="127.0.0.1") as channel.server:
        yield channel
