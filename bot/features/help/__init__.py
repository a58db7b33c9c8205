"""/help, which gathers each feature's lines, and the answer to a mention."""

from bot.core.feature import Feature

FEATURE = Feature()
