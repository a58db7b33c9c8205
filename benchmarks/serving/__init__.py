"""Benchmarks of the bot, on loopback and on Linux. Run each from the project's root with `-m`."""
