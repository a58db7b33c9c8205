"""The two jobs that read history."""

from bot.features.history.cog.catching_up import CatchingUpCog
from bot.features.history.cog.importing import ImportingCog

COGS = (CatchingUpCog, ImportingCog)
