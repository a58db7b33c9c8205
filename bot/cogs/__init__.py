"""Slash commands and listeners: read the interaction, call a service, show the result."""
