"""Which empty messages show that Discord is withholding content."""

import discord
import pytest

from bot.chat.messages import post_of
from tests.loopback import payloads
from tests.loopback.world import World
from tests.shares import NOW

WRITTEN_TYPES = {0, 19, 20, 23}  # plain, a reply, and the answers to two kinds of command


def empty_post(**fields):
    world = World(privileged=0, shards=1, now=NOW)
    client = discord.Client(intents=discord.Intents.none())
    data = payloads.message(world, world.seed(world.owner, "")) | fields
    channel = client.get_partial_messageable(world.channel.id)
    return post_of(discord.Message(state=client._connection, channel=channel, data=data))


def test_only_a_type_of_message_that_someone_writes_can_be_blank():
    assert {number for number in range(100) if empty_post(type=number).blank} == WRITTEN_TYPES


@pytest.mark.parametrize(
    "flag", ["loading", "suppress_embeds", "source_message_deleted", "forwarded"]
)
def test_a_message_whose_flags_explain_why_it_is_empty_is_not_blank(flag):
    assert not empty_post(flags=discord.MessageFlags(**{flag: True}).value).blank
