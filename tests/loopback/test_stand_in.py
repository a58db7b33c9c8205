"""The stand-in, as discord.py itself reads it."""

import asyncio
import io
import json
import zlib
from contextlib import asynccontextmanager

import aiohttp
import discord
import pytest
from PIL import Image
from yarl import URL

from bot.chat.fields import ChannelField, ChoiceField, FileField, Option, filled_in, uploaded
from bot.chat.reply import Form, Route
from tests.loopback import FakeDiscord, File, Permission


def png(color):
    Image.new("RGB", (40, 30), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture
async def fake(monkeypatch):
    async with FakeDiscord(quiet=0.02, route_limits=0.1) as fake:
        monkeypatch.setattr(discord.http.Route, "BASE", fake.api_base)
        monkeypatch.setattr(discord.Asset, "BASE", fake.cdn_base)
        gateway = URL(fake.gateway_url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield fake


@asynccontextmanager
async def connected(fake):
    intents = discord.Intents(guilds=True, messages=True, message_content=True)
    async with discord.Client(intents=intents, guild_ready_timeout=0.01) as client:
        await client.login(fake.token)
        running = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await running


async def test_a_link_ends_when_it_expires_or_its_picture_is_replaced(fake):
    ann = fake.add_user("ann", avatar=File("face.png", png("red")))
    card = fake.wordle.playing(ann, picture=png("green"))
    async with connected(fake) as client:
        channel = client.get_channel(fake.channel.id)
        message = await channel.fetch_message(card.id)
        first = message.attachments[0]
        assert (await first.read(), first.width) == (png("green"), 40)
        face = await message.interaction_metadata.user.display_avatar.read()
        assert Image.open(io.BytesIO(face)).getpixel((0, 0)) == (255, 0, 0)
        fake.expire_links()
        with pytest.raises(discord.NotFound):
            await first.read()
        second = (await channel.fetch_message(card.id)).attachments[0]
        assert await second.read() == png("green")
        await fake.wordle.redraw(card, png("blue"))
        with pytest.raises(discord.NotFound):
            await second.read()


async def test_a_forward_has_its_text_in_a_snapshot_until_content_is_withdrawn(fake):
    forward = fake.seed_forward(fake.owner, fake.seed(fake.add_user("ann"), "hello"))
    async with connected(fake) as client:
        channel = client.get_channel(fake.channel.id)
        message = await channel.fetch_message(forward.id)
        assert (message.content, message.message_snapshots[0].content) == ("", "hello")
        with fake.content_withdrawn():
            assert (await channel.fetch_message(forward.id)).message_snapshots[0].content == ""


async def test_roles_need_permission_and_dms_need_to_be_open(fake):
    ann, role = fake.add_user("ann", dms_closed=True), fake.add_role("champion")
    async with connected(fake) as client:
        guild = client.get_guild(fake.guild)
        member = await guild.fetch_member(ann.id)
        for refused in (member.send("hello"), member.add_roles(guild.get_role(role.id))):
            with pytest.raises(discord.Forbidden):
                await refused
        await fake.grant(Permission.MANAGE_ROLES)
        assert guild.me.guild_permissions.manage_roles
        await member.add_roles(guild.get_role(role.id))
        assert role.holders == {ann}


async def test_a_form_keeps_its_defaults_and_takes_a_file(fake):
    options = [Option("a", "First"), Option("b", "Second", chosen=True)]
    fields = [
        ChoiceField("list", "List", options),
        ChoiceField("radio", "Radio", options, radio=True),
        ChannelField("channel", "Channel", fake.channel.id),
        FileField("file", "File"),
    ]
    file, given = File("a.txt", b"text"), {}
    async with connected(fake) as client:

        @client.event
        async def on_interaction(interaction):
            if interaction.type is discord.InteractionType.component:
                await interaction.response.send_modal(Form("T", Route("f", 0), fields).modal())
            else:
                data = await uploaded(interaction, "file").read()
                given.update(filled_in(interaction), file=data)
                await interaction.response.send_message("Thanks")

        button = {"type": 2, "style": 1, "custom_id": "open", "label": "Open"}
        message = fake.seed(fake.bot, "Hi", components=[{"type": 1, "components": [button]}])
        form = await fake.click(fake.owner, message, "Open")
        await fake.submit(form, {"Radio": "First", "file": file})
    assert given == {"list": "b", "radio": "a", "channel": str(fake.channel.id), "file": b"text"}


async def test_a_click_waits_for_the_follow_up_to_a_deleted_thinking(fake):
    async with connected(fake) as client:

        @client.event
        async def on_interaction(interaction):
            await interaction.response.defer(thinking=True)
            await interaction.delete_original_response()
            await asyncio.sleep(0.1)
            await interaction.followup.send("Only for you", ephemeral=True)

        button = {"type": 2, "style": 1, "custom_id": "share", "label": "Share"}
        message = fake.seed(fake.bot, "Hi", components=[{"type": 1, "components": [button]}])
        press = await fake.click(fake.owner, message, "Share", settle=False)
        assert (press.text, press.ephemeral) == ("Only for you", True)


async def test_a_route_refuses_whoever_ignores_its_headers():
    async with FakeDiscord(route_limits=100) as fake, aiohttp.ClientSession() as session:
        answers, token = [], {"Authorization": f"Bot {fake.token}"}
        for channel in [*[fake.channel] * 6, fake.add_channel("other")]:
            url = f"{fake.api_base}/channels/{channel.id}/messages"
            async with session.get(url, headers=token) as response:
                answers.append((response.status, int(response.headers["X-RateLimit-Remaining"])))
    assert answers == [(200, 4), (200, 3), (200, 2), (200, 1), (200, 0), (429, 0), (200, 4)]


async def test_discord_py_keeps_to_the_headers(fake):
    async with connected(fake) as client:
        channel = client.get_channel(fake.channel.id)
        for number in range(7):
            await channel.send(str(number))
    assert (len(fake.history()), fake.breaches) == (7, 0)


async def test_the_gateway_is_one_zlib_stream_for_a_bot_that_asks(fake):
    url, stream = f"{fake.gateway_url}?compress=zlib-stream", zlib.decompressobj()
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
        await socket.send_json({"op": 1, "d": None})
        frames = [stream.decompress(await socket.receive_bytes()) for _ in range(2)]
    assert [json.loads(frame)["op"] for frame in frames] == [10, 11]
