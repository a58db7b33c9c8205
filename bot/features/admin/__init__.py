"""/admin: settings, imports, the export, corrections to results and words, and erasure."""

from bot.core.feature import Feature

FEATURE = Feature()
