"""Keeping out of a server what an admin has erased from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.sql import Sql
from bot.features.results.intake import ParsedPost
from bot.features.results.store import erasures
from bot.features.results.store.erasures import Erasure, Who


async def without_erased(
    sql: Sql, server: int, parsed_posts: Sequence[ParsedPost]
) -> list[ParsedPost]:
    """These posts, less the names and results of anyone who has been erased since."""
    named: set[Who] = {person.id for parsed in parsed_posts for person in parsed.people}
    named |= {r.plain_name or r.player for parsed in parsed_posts for r in parsed.results}
    erased = await erasures.among(sql, server, named)
    return [_without(parsed, erased) if erased else parsed for parsed in parsed_posts]


def _without(parsed: ParsedPost, erased: Mapping[Who, Erasure]) -> ParsedPost:
    gone = {who for who, erasure in erased.items() if _reaches(erasure, parsed)}
    return replace(
        parsed,
        people=tuple(person for person in parsed.people if person.id not in gone),
        results=tuple(r for r in parsed.results if (r.plain_name or r.player) not in gone),
        refusals=() if parsed.player.id in gone else parsed.refusals,
    )


def _reaches(erasure: Erasure, parsed: ParsedPost) -> bool:
    """The app's next recap comes after the erasure, but tells of a game from before it."""
    if parsed.recap and parsed.recap.puzzle <= erasure.last_puzzle:
        return True
    return 0 < parsed.post.id <= erasure.last_message  # 0 is a member who is using a command
