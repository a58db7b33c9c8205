"""/admin: settings, imports, the export, and corrections to results and words."""

from bot.core.feature import Feature

FEATURE = Feature()
