"""Wordpar's Discord bot and command line."""
