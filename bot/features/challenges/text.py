"""A challenge's public message, and a player's own."""

from collections.abc import Iterator, Sequence

from bot.core.models import Game
from bot.core.names import escaped, fitted, plain
from bot.core.text import lines, listed, score, small, squares
from bot.features.challenges.rules import MOST_PLAYERS, Standings, game_of, is_rare
from bot.features.challenges.store import Challenge, Player
from bot.features.games.text import ending_text, guesses_left, letters_text, rows_text
from solver.feedback import FAILURE, TURNS

GRIDS = 6  # the best games, whose colors are shown
ABREAST = 2  # grids that fit side by side on a phone
NAME_WIDTH = 20
ROOM = 1900  # of a message's 2,000 characters
RARE = "It is a rare word, off the usual list of answers."


def standings_text(standings: Standings) -> str:
    """With as many names to a line as a message has room for."""
    for most in (MOST_PLAYERS, 20, 10, 5, 2):
        if _fits(text := _standings(standings, most)):
            break
    return text


def leaves_names_out(standings: Standings) -> bool:
    return not _fits(_standings(standings, MOST_PLAYERS))


def whole_ranking(standings: Standings) -> str:
    """Every player, as plain text for a file."""
    return lines(
        *(
            f"{_out_of_six(player.score or 0)} {plain(player.name)}{_mark(player)}"
            for player in standings.finishers
        ),
        *(f"-/{TURNS} {plain(player.name)}" for player in standings.unfinished),
    )


def own_game_text(challenge: Challenge, game: Game) -> str:
    """What only its player sees."""
    if game.over:
        status = ending_text(game)
    elif challenge.over:
        status = "**This challenge is over.**"
    elif game.rows:
        status = lines(guesses_left(game), letters_text(game))
    else:
        rare = RARE if is_rare(challenge.word) else None
        status = lines(f"Find the five-letter word in {TURNS} guesses.", rare)
    return lines(rows_text(game), status, small(f"Challenge{_mode(challenge)}"))


def _standings(standings: Standings, most: int) -> str:
    challenge, starter = standings.challenge, standings.starter
    whose = f"{_name(starter)}'s" if starter else "A"
    kind = "rematch" if challenge.rematch_of else "challenge"
    unfinished = _names(standings.unfinished, most)
    if standings.yardstick is None:
        picker = _name(starter) if starter else "Its starter"
        return lines(
            f"⚔️ **{whose} {kind}**{_mode(challenge)}",
            f"{picker} picked the word." if challenge.own_word else None,
            RARE if is_rare(challenge.word) else None,
            "Press **Play** to solve it in private. The fewest guesses win.",
            *_ranking(standings, most),
            unfinished and f"Playing: {unfinished}",
            small(f"Ends <t:{challenge.ends_at.timestamp():.0f}:R>"),
        )
    return lines(
        f"🏁 **{whose} {kind} is over**{_mode(challenge)}",
        f"The word was ||{challenge.word.upper()}||.",
        _quickest(standings, most),
        _best_played(standings, most),
        *_ranking(standings, most),
        unfinished and f"Did not finish: {unfinished}",
        small(f"A typical player takes {standings.yardstick.par:.1f} (par). 🤖 marks strategies."),
    )


def _ranking(standings: Standings, most: int) -> Iterator[str]:
    """Games with one score are as tall as each other, so their grids stand side by side."""
    runs = standings.yardstick.runs if standings.yardstick else {}
    best, rest = standings.finishers[:GRIDS], standings.finishers[GRIDS:]
    for guesses in range(1, FAILURE + 1):
        heading = f"**{_out_of_six(guesses)}**"
        drawn = [player for player in best if player.score == guesses]
        for first in range(0, len(drawn), ABREAST):
            abreast = drawn[first : first + ABREAST]
            yield f"{heading} {_names(abreast, ABREAST)}"
            yield _side_by_side(standings.challenge, abreast)
        if others := [player for player in rest if player.score == guesses]:
            yield f"{heading} {_names(others, most)}"
        if strategies := [f"`{key}`" for key, run in runs.items() if run.guesses == guesses]:
            yield f"{heading} 🤖 {' '.join(strategies)}"


def _side_by_side(challenge: Challenge, players: Sequence[Player]) -> str:
    grids = [game_of(challenge, player.id, player.words or ()).grid for player in players]
    return lines(*("\N{EM SPACE}".join(map(squares, row)) for row in zip(*grids, strict=True)))


def _quickest(standings: Standings, most: int) -> str:
    solvers = [player for player in standings.unassisted if player.score != FAILURE]
    if not solvers:
        any_helped = any(player.score != FAILURE for player in standings.finishers)
        return "Nobody solved it without help." if any_helped else "Nobody solved it."
    winners = [player for player in solvers if player.score == solvers[0].score]
    return f"👑 Quickest: **{_names(winners, min(most, 5))}**, in {solvers[0].score}"


def _best_played(standings: Standings, most: int) -> str | None:
    if not standings.unassisted:
        return None
    if not (best := standings.best_played):
        return "🧠 Working out who played best…"
    return (
        f"🧠 Best played, luck aside: **{_names(best, min(most, 5))}**, "
        f"whose choices cost {best[0].cost:.2f} guesses"
    )


def _mode(challenge: Challenge) -> str:
    return " · hard mode" if challenge.hard else ""


def _out_of_six(guesses: int) -> str:
    return f"{score(guesses)}/{TURNS}"


def _names(players: Sequence[Player], most: int) -> str:
    return listed([_name(player) + _mark(player) for player in players], most)


def _name(player: Player) -> str:
    return escaped(fitted(player.name, NAME_WIDTH))


def _mark(player: Player) -> str:
    return " (assisted)" if player.assisted else ""


def _fits(text: str) -> bool:
    """Discord counts an emoji as two characters."""
    return len(text.encode("utf-16-le")) <= 2 * ROOM
