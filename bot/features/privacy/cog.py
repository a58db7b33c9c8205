"""/privacy."""

from datetime import timedelta

from discord import ButtonStyle, Interaction, app_commands

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog, action, anywhere
from bot.chat.reply import Button, Reply, Route, upload_within
from bot.chat.responding import ReplyMode, show
from bot.core.app import App
from bot.features.history import TRANSFER_LIMIT
from bot.features.privacy import FORGET_LIMIT
from bot.features.privacy.rules import Privacy
from bot.features.titles.store import Holder
from bot.features.titles.views import change_role

WARNING = (
    "This deletes your results in every server, your games, your reviews and your names, for good. "
    "Wordpar then records no result of yours until you use `/privacy rejoin`. "
    "`/privacy export` gives you a copy first.\n"
    "If the Wordle app's recaps name you without a mention, run this in that server, so that "
    "Wordpar knows which name is yours."
)


class PrivacyCog(FeatureCog):
    """/privacy, and the jobs that delete what has expired."""

    privacy = anywhere(app_commands.Group(name="privacy", description="Your own data"))

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._privacy = app.service(Privacy)

    async def cog_load(self) -> None:
        self.every(timedelta(minutes=1), self._privacy.tidy_files)
        self.every(timedelta(hours=1), self._privacy.delete_expired)

    @privacy.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a copy of all that Wordpar has stored about you."""
        self.spend(interaction, TRANSFER_LIMIT)
        content = await self._privacy.export(interaction.user.id)
        file = await upload_within("wordpar-data.json", content, interaction.filesize_limit)
        await show(interaction, Reply("All that Wordpar has stored about you.", attachments=[file]))

    @privacy.command()
    async def forget(self, interaction: Interaction) -> None:
        """Delete all that Wordpar has stored about you. It asks first."""
        button = Button("Delete my data", Route("forget", interaction.user.id), ButtonStyle.danger)
        await show(interaction, Reply(WARNING, [button]))

    @privacy.command()
    async def rejoin(self, interaction: Interaction) -> None:
        """Let Wordpar record your results again."""
        had_left = await self._privacy.rejoin(interaction.user.id)
        text = "Welcome back. Your results count again." if had_left else "You had not left."
        await show(interaction, Reply(text))

    @action("forget", ReplyMode.IN_PLACE)
    async def forget_button(self, interaction: Interaction) -> None:
        self.spend(interaction, FORGET_LIMIT)
        roles = await self._privacy.forget(interaction.user.id)
        text = "Your data is deleted. No result of yours is recorded until you `/privacy rejoin`."
        await show(interaction, Reply(text), in_place=True)
        await self.take_back(roles)

    async def take_back(self, roles: list[Holder]) -> None:
        """Take the champion role from someone who has been erased."""
        for holder in roles:
            with logged(f"take back the champion role in server {holder.server}"):
                await change_role(self.client, holder, held=False)


COGS = (PrivacyCog,)
