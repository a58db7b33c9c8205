"""/admin, behind one check of the caller's permission."""

from dataclasses import replace

import discord
from cachetools import LRUCache
from discord import ButtonStyle, Interaction, User, app_commands

from bot.chat.cog import Client, FeatureCog, action, choices, zone_choices
from bot.chat.messages import SEND, lacking, person, post_from
from bot.chat.reply import Button, Reply, Route, upload_within
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Missed, Person
from bot.core.names import escaped
from bot.core.text import lines, listed, score
from bot.features.admin.rules import Admin
from bot.features.admin.text import added_text, answer_text, erase_warning
from bot.features.claims.rules import Claims
from bot.features.files.cog import FilesCog
from bot.features.history import TRANSFER_LIMIT
from bot.features.history.cog.importing import ImportingCog
from bot.features.history.cog.paging import why_unreadable
from bot.features.history.rules import Imports
from bot.features.privacy import FORGET_LIMIT
from bot.features.privacy.cog import PrivacyCog
from bot.features.privacy.rules import Privacy
from bot.features.results.cog import RecordingCog
from bot.features.setup.cog import SetupCog
from bot.features.setup.rules import SettingsChanges
from bot.features.setup.text import HOW_TO_CLEAR
from bot.features.setup.views import check_champion_role, describe
from bot.features.titles.cog import TitlesCog

Importable = discord.TextChannel | discord.ForumChannel | discord.Thread

Puzzle = app_commands.Range[int, 0, 99_999]


class AdminCog(FeatureCog):
    """The subcommands, in the order of Discord's menu. Most hand on to another feature."""

    admin = app_commands.Group(
        name="admin",
        description="Set up and correct this server's league",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._admin = app.service(Admin)
        self._changes = app.service(SettingsChanges)
        self._imports = app.service(Imports)
        self._claims = app.service(Claims)
        self._privacy = app.service(Privacy)
        # A button holds only numbers, and someone who has left may have names that nothing stores.
        self._asked_to_erase: LRUCache[tuple[int, int], Person] = LRUCache(1000)

    async def interaction_check(self, interaction: Interaction) -> bool:
        """A server can open the menu to anyone, so the menu is no guard."""
        if not interaction.permissions.manage_guild:
            raise NotAdminError("`/admin` is for people with the Manage Server permission.")
        return True

    @admin.command(extras={"patience": FORM_PATIENCE})
    async def setup(self, interaction: Interaction) -> None:
        """Choose your channel, time zone and recap, and rank all that has been posted."""
        await self.client.cog(SetupCog).setup_button(interaction)

    @admin.command()
    @app_commands.describe(
        timezone="When your group's day ends, such as Europe/London; or off",
        channel="The one channel to record in, and to post the recap in",
        recap_time="When to post yesterday's recap, such as 09:00; or off",
        any_channel="Go back to recording in every channel",
        missed="What a missed day counts as; fair is par+1, with one break free",
        champion_role="A role that passes to each month's winner",
        no_champion_role="Stop passing on a role",
    )
    @app_commands.autocomplete(timezone=zone_choices)
    @app_commands.choices(missed=choices(rule.value for rule in Missed))
    async def settings(
        self,
        interaction: Interaction,
        timezone: str | None = None,
        channel: discord.TextChannel | None = None,
        recap_time: str | None = None,
        any_channel: bool = False,
        missed: str | None = None,
        champion_role: discord.Role | None = None,
        no_champion_role: bool = False,
    ) -> None:
        """Show or change this server's settings."""
        guild = self.guild(interaction)
        if champion_role:
            check_champion_role(interaction, champion_role)
        server = await self._changes.change_settings(
            guild.id,
            timezone=timezone,
            channel=channel.id if channel else None,
            recap_time=recap_time,
            any_channel=any_channel,
            missed=Missed(missed) if missed else None,
            champion_role=champion_role.id if champion_role else None,
            no_champion_role=no_champion_role,
        )
        await self.client.cog(TitlesCog).retry_role(guild.id)
        text = describe(self.client, guild, server, self.app.clock())
        await show(interaction, Reply(lines(text, HOW_TO_CLEAR)))

    @admin.command(name="import")
    @app_commands.describe(
        channel="This one, unless you say",
        file="A score sheet, another app's chat, or an export, to read instead of a channel",
        undo="Take back the latest file",
    )
    async def import_(
        self,
        interaction: Interaction,
        channel: Importable | None = None,
        file: discord.Attachment | None = None,
        undo: bool = False,
    ) -> None:
        """Record the results in a channel's whole history, or in a file."""
        if sum(map(bool, (channel, file, undo))) > 1:
            raise RequestError("Choose just one of `channel`, `file` and `undo`.")
        if file:
            await self.client.cog(FilesCog).import_file(interaction, file)
        elif undo:
            await self.client.cog(FilesCog).undo_latest(interaction)
        else:
            await self._import_channel(interaction, channel)

    @admin.command()
    async def export(self, interaction: Interaction) -> None:
        """Get this server's results as a CSV file."""
        self.spend(interaction, TRANSFER_LIMIT)
        content = await self._admin.export(self.server(interaction))
        file = await upload_within("wordpar-results.csv", content, interaction.filesize_limit)
        await show(interaction, Reply("Every result that counts here.", attachments=[file]))

    @admin.command()
    @app_commands.describe(puzzle="The puzzle's number", word="Its answer")
    async def answer(self, interaction: Interaction, puzzle: Puzzle, word: str) -> None:
        """Set a puzzle's word for this server."""
        done = await self._admin.set_answer(self.server(interaction), puzzle, word)
        await show(interaction, Reply(answer_text(done)))

    @admin.command()
    @app_commands.describe(
        player="Whose result", puzzle="The puzzle's number", score="1 to 6, or X for a failure"
    )
    async def add(self, interaction: Interaction, player: User, puzzle: Puzzle, score: str) -> None:
        """Record a player's result by hand."""
        post = replace(post_from(interaction), author=person(player), from_bot=player.bot)
        added = await self._admin.add(self.server(interaction), post, puzzle, score)
        self.client.cog(RecordingCog).change_reactions(added.status_changes)
        await show(interaction, Reply(added_text(player.display_name, added)))

    @admin.command()
    @app_commands.describe(player="Whose result", puzzle="The puzzle's number")
    async def remove(self, interaction: Interaction, player: User, puzzle: Puzzle) -> None:
        """Take a player's result off the board."""
        removed = await self._admin.remove(self.server(interaction), player.id, puzzle)
        text = (
            f"Removed the {score(removed)}/6 of **{escaped(player.display_name)}** for Wordle "
            f"{puzzle:,}. No import will bring it back, but a new paste would count."
        )
        await show(interaction, Reply(text))

    @admin.command()
    @app_commands.describe(name="The name in the Wordle app's recaps", player="Who that is")
    async def link(self, interaction: Interaction, name: str, player: User) -> None:
        """Say who a plain name in the Wordle app's recaps is."""
        name = await self._claims.link(self.server(interaction), name, person(player))
        text = f"Scores under **{escaped(name)}** now belong to **{escaped(player.display_name)}**."
        await show(interaction, Reply(text))

    @link.autocomplete("name")
    async def names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if not interaction.permissions.manage_guild:
            return []
        return choices(await self._claims.complete_name(self.server(interaction), typed))

    @admin.command()
    @app_commands.describe(player="Who to erase. For someone who has left, paste their user id.")
    async def erase(self, interaction: Interaction, player: User) -> None:
        """Erase all that this server has stored about someone. It asks first."""
        if player.bot:
            raise RequestError("That is a bot. Choose the person to erase.")
        self._asked_to_erase[self.server(interaction), player.id] = person(player)
        route = Route("erase", interaction.user.id, (player.id,))
        button = Button("Erase", route, ButtonStyle.danger)
        await show(interaction, Reply(erase_warning(player.display_name), [button]))

    @action("erase", ReplyMode.IN_PLACE)
    async def erase_button(self, interaction: Interaction, player: int) -> None:
        self.require_admin(interaction, "Erasing someone")
        server = self.server(interaction)
        erased = self._asked_to_erase.get((server, player))
        if not (erased := erased or await self._admin.stored_person(server, player)):
            raise RequestError("That button has expired. Run `/admin erase` again.")
        self.spend(interaction, FORGET_LIMIT)
        roles = await self._privacy.erase(server, erased, interaction.id)
        self._asked_to_erase.pop((server, player), None)
        text = f"**{escaped(erased.name)}** is erased from this server."
        await show(interaction, Reply(text), in_place=True)
        await self.client.cog(PrivacyCog).take_back(roles)

    async def _import_channel(self, interaction: Interaction, channel: Importable | None) -> None:
        guild, here = self.guild(interaction), interaction.channel_id or 0
        reporting = guild.get_channel_or_thread(here)
        if reason := why_unreadable(self.client, channel or reporting):
            raise RequestError(reason)
        if names := lacking(reporting, *SEND):
            raise RequestError(f"Wordpar needs {listed(names)} here, to report its progress.")
        self.spend(interaction, TRANSFER_LIMIT)
        job = await self._imports.begin_import(guild.id, channel.id if channel else here, here)
        self.client.cog(ImportingCog).wake()
        await show(interaction, Reply(f"Importing <#{job.channel}>. Progress will appear here."))


class NotAdminError(RequestError, app_commands.AppCommandError):
    """discord.py hands the error handler only errors of its own kind from a check."""


COGS = (AdminCog,)
