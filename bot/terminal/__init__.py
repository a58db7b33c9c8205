"""Subcommands of `wordpar`, one file each."""
