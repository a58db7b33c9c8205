"""A certificate that this Python cannot vouch for, as on python.org's build for macOS."""

import ssl

import aiohttp
import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.client import look_up_account
from bot.config import load_settings
from bot.core.errors import SettingsError
from bot.features.answers.feed import FeedError, fetch_answer


@pytest.fixture
async def untrusted():
    async def answer(_):
        return web.Response()

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    server = RawTestServer(answer)
    await server.start_server(ssl=context)
    yield f"https://127.0.0.1:{server.port}"
    await server.close()


async def test_the_feed_names_missing_root_certificates(untrusted):
    async with aiohttp.ClientSession() as session:
        with pytest.raises(FeedError, match=r"Install Certificates\.command"):
            await fetch_answer(session, untrusted + "/{date}", 5)


async def test_logging_in_names_missing_root_certificates(untrusted, monkeypatch):
    monkeypatch.setenv("DISCORD_API_BASE", untrusted)
    monkeypatch.setenv("DISCORD_TOKEN", "made.up")
    with pytest.raises(SettingsError, match=r"Install Certificates\.command"):
        await look_up_account(load_settings())
