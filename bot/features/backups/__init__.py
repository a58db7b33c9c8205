"""Backing up and restoring the database."""

from bot.core.feature import Feature

FEATURE = Feature()
