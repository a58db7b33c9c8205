"""All SQL. Each module holds the queries of one subject, as functions of an `Sql` connection."""

from bot.store.database import Database, open_database
from bot.store.sql import Sql

__all__ = ["Database", "Sql", "open_database"]
