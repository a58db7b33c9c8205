"""The routes that take the bot's token, with the permissions that each needs."""

import time
from bisect import bisect_left, bisect_right
from datetime import datetime

from tests.loopback import payloads
from tests.loopback.errors import ApiError, need, valid
from tests.loopback.limits import check_command
from tests.loopback.model import Context, Intent, Message, Permission, snowflake

NOT_MODELLED = -1  # an error code of our own, which also fails the test when it ends


class Routes:
    def __init__(self, world, gateway, writer):
        self.world, self.gateway, self.writer = world, gateway, writer

    async def handle(self, route, query, body, files):
        world = self.world
        match route:
            case ["GET", "users", "@me"]:
                return payloads.user(world.bot)
            case ["GET", "users", key]:
                return payloads.user(_find(world.users, key, 10013))
            case ["POST", "users", "@me", "channels"]:
                recipient = _find(world.users, body["recipient_id"], 10013)
                need(world.dm_openings > 0, 400, 40003, "You are opening direct messages too fast")
                world.dm_openings -= 1
                return payloads.channel(world, world.dm(recipient))
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                return payloads.application(world)
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = world.named_gateway
                return {"url": url, "shards": world.shards, "session_start_limit": limit}
            case ["GET" | "PUT" as verb, "applications", _, *scope, "commands"]:
                return self._commands(verb, int(scope[1]) if scope else None, body)
            case ["PUT" | "DELETE" as verb, "guilds", key, "members", user, "roles", role]:
                return self._give_role(verb, self._joined(key), user, role)
            case ["GET", "guilds", key, *path]:
                return self._guild(self._joined(key), path, query)
            case [verb, "channels", key, *path]:
                channel = _find(world.channels, key, 10003)
                need(world.bot_permissions(channel), 403, 50001, "Missing Access")
                return await self._channel(channel, [verb, *path], query, body, files)
        raise _not_modelled()

    def _commands(self, verb, guild, body):
        if verb == "PUT":
            for command in body:
                check_command(command)
            added = {"application_id": str(self.world.bot.id), "version": "1"}
            added |= {"guild_id": str(guild)} if guild else {}
            self.world.commands[guild] = [
                {"description": "", **command, **added, "id": str(snowflake())} for command in body
            ]
        return self.world.commands.get(guild, [])

    def _joined(self, key):
        need(int(key) in self.world.bot.guilds, 404, 10004, "Unknown Guild")
        return self.world.guilds[int(key)]

    def _give_role(self, verb, guild, user_key, role_key):
        role, own = _find(guild.roles, role_key, 10011), guild.bot_role
        member = _find(guild.members, user_key, 10007)
        allowed = own.permissions & Permission.MANAGE_ROLES and role.position < own.position
        need(allowed and not role.managed, 403, 50013, "Missing Permissions")
        secure = self.world.owner.two_factor or not guild.requires_two_factor
        need(secure, 403, 60003, "Two factor is required for this operation")
        (role.holders.add if verb == "PUT" else role.holders.discard)(member)

    def _guild(self, guild, path, query):
        world = self.world
        match path:
            case ["members", key] if key.isdigit():
                return payloads.member(world, _find(guild.members, key, 10007), guild.id)
            case ["members"]:
                need(world.privileged & Intent.MEMBERS, 403, 50001, "Missing Access")
                ids = sorted(id_ for id_ in guild.members if id_ > int(query.get("after", 0)))
                page = ids[: int(query.get("limit", 1))]
                return [payloads.member(world, guild.members[id_], guild.id) for id_ in page]
            case ["roles"]:
                return [payloads.role(role) for role in guild.roles.values()]
            case ["channels"]:
                return [payloads.channel(world, c) for c in guild.channels.values() if not c.parent]
            case ["threads", "active"]:
                return self._thread_list(world.active_threads(guild.id)[::-1])
        raise _not_modelled()

    async def _channel(self, channel, route, query, body, files):
        match route:
            case ["GET"]:
                return payloads.channel(self.world, channel)
            case ["POST", "typing"]:
                return self._require(channel, _sending(channel))
            case ["GET", "messages"] if "around" not in query:
                return self._history(channel, query)
            case ["POST", "messages"]:
                return await self._send(channel, body, files)
            case ["GET" | "PATCH" | "DELETE" as verb, "messages", key]:
                if verb == "GET":
                    self._require(channel, Permission.HISTORY, 50001)
                return await self.writer.handle(verb, self._message(channel, key), body, files)
            case ["PUT" | "DELETE" as verb, "messages", key, "reactions", emoji, "@me"]:
                return self._react(verb, self._message(channel, key), emoji)
            case ["GET", "threads", "archived", "public"]:
                return self._archived_threads(channel, query, private=False)
            case ["GET", "threads", "archived", "private"]:
                self._require(channel, Permission.MANAGE_THREADS, 50001)
                return self._archived_threads(channel, query, private=True)
            case ["GET", "users", "@me", "threads", "archived", "private"]:
                return self._joined_threads(channel, query)
        raise _not_modelled()

    def _allows(self, channel, permissions):
        return permissions in self.world.bot_permissions(channel)

    def _require(self, channel, permissions, code=50013):
        need(self._allows(channel, permissions), 403, code, "Missing Permissions")

    def _message(self, channel, key):
        message = self.world.messages.get(int(key))
        found = message and message.channel is channel
        need(found and not (message.deleted or message.ephemeral), 404, 10008, "Unknown Message")
        return message

    def _history(self, channel, query):
        """A page, newest first: the oldest messages past `after`, or else the newest ones."""
        limit = _limit(query, 1)
        ids = channel.message_ids if self._allows(channel, Permission.HISTORY) else []
        if "after" in query:
            start = bisect_right(ids, int(query["after"]))
            page = ids[start : start + limit]
        else:
            stop = bisect_left(ids, int(query.get("before", 2**64)))
            page = ids[max(stop - limit, 0) : stop]
        world = self.world
        return [payloads.message(world, world.messages[i], world.privileged) for i in page[::-1]]

    async def _send(self, channel, body, files):
        self._require(channel, _sending(channel))
        need(not channel.forum, 400, 50008, "Cannot send messages in a non-text channel")
        if channel.context == Context.BOT_DM:
            reader = channel.recipients[0]
            need(not reader.dms_closed, 403, 50007, "Cannot send messages to this user")
            need(reader.guilds & self.world.bot.guilds, 403, 50278, "No mutual guilds")
        for part, permission in (body.get("embeds"), Permission.EMBED), (files, Permission.ATTACH):
            if part:
                self._require(channel, permission)
        message = Message(channel, self.world.bot, id=self.world.new_id())
        if reference := body.get("message_reference"):
            self._require(channel, Permission.HISTORY, 160002)
            target = self.world.messages.get(int(reference["message_id"]))
            message.reference = target if target and not target.deleted else None
            lenient = not reference.get("fail_if_not_exists", True)
            valid(message.reference or lenient, "message_reference: Unknown message")
        return await self.writer.write(message, body, files)

    def _react(self, verb, message, emoji):
        need(not message.channel.archived_at, 400, 50083, "Thread is archived")
        if verb == "PUT":
            self._require(message.channel, Permission.HISTORY | Permission.REACT)
            message.reactions.setdefault(emoji, time.time())
        else:
            message.reactions.pop(emoji, None)

    def _archived_threads(self, channel, query, *, private):
        threads = [thread for thread in self._archived(channel) if thread.private == private]
        if "before" in query:
            before = datetime.fromisoformat(query["before"])
            threads = [thread for thread in threads if thread.archived_at < before]
        threads.sort(key=lambda thread: thread.archived_at, reverse=True)
        limit = _limit(query, 2)
        return self._thread_list(threads[:limit], more=len(threads) > limit)

    def _joined_threads(self, channel, query):
        """The archived private threads that the bot was added to. These are paged by id."""
        before, limit = int(query.get("before", 2**64)), _limit(query, 2)
        threads = [t for t in self._archived(channel) if t.private and t.has_bot and t.id < before]
        threads.sort(key=lambda thread: thread.id, reverse=True)
        return self._thread_list(threads[:limit], more=len(threads) > limit)

    def _archived(self, channel):
        self._require(channel, Permission.HISTORY, 50001)
        return [thread for thread in self.world.threads(channel) if thread.archived_at]

    def _thread_list(self, threads, *, more=False):
        listed = [payloads.channel(self.world, thread) for thread in threads]
        return {"threads": listed, "members": [], "has_more": more}


def _find(table, key, code):
    need(int(key) in table, 404, code, f"Unknown id {key}")
    return table[int(key)]


def _limit(query, least):
    limit = int(query.get("limit", 50))
    valid(least <= limit <= 100, f"limit must be {least} to 100")
    return limit


def _sending(channel):
    return Permission.SEND_IN_THREADS if channel.parent else Permission.SEND


def _not_modelled():
    return ApiError(404, NOT_MODELLED, "Route not modelled")
