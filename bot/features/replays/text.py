"""A puzzle's games side by side, as a Discord message."""

from itertools import zip_longest

from bot.core.names import escaped, fitted
from bot.core.text import lines, listed, score, shown, small
from bot.features.replays.rules import Parting, Replay, SideBySide, opens_alone, partings

NAME_WIDTH = 16
MOST_WAYS = 3  # of one parting
HOW_TO_SHOW = "To add yours, press **My game**, and then **Show my words**."


def games_text(view: SideBySide) -> str:
    heading = f"**Wordle {view.puzzle:,}: everyone's games**"
    how_to_show = HOW_TO_SHOW if view.can_add_words else ""
    if not view.people and not view.strategies:
        return lines(heading, "Nobody's words are known for this puzzle.", small(how_to_show))
    games = [*view.people, *view.strategies]
    parted = [_parting(parting) for parting in partings(games)]
    if len(games) > 1 and view.people and all(opens_alone(game, games) for game in view.people):
        parted = ["🔀 They went different ways from the very first word."]
    words = lines(*map(_game, view.people), *parted, *map(_game, view.strategies))
    others = listed([escaped(fitted(name, NAME_WIDTH)) for name in view.others])
    return lines(
        heading,
        words if view.knows_the_word else f"||{words}||",
        small(
            "A number is how many words were left." if any(game.left for game in games) else "",
            f"Not shown: {others}." if others else "",
            how_to_show,
        ),
    )


def shown_text(puzzle: int, *, in_a_server: bool) -> str:
    who = "This server" if in_a_server else "Each server where you posted it"
    return (
        f"{who} can now see your words for Wordle {puzzle:,} under **Games**. While the puzzle is "
        "live, that takes knowing its word."
    )


def hidden_text(puzzle: int) -> str:
    return (
        f"Your words for Wordle {puzzle:,} are private again, apart from any that stand in a "
        "message of yours."
    )


def _game(game: Replay) -> str:
    steps = (
        (shown(word) if word else "?") + (f"\u00a0({left:,})" if left else "")
        for word, left in zip_longest(game.words, game.left)
    )
    label = " (assisted)" if game.assisted else ""
    return (
        f"{'🤖 ' * game.is_strategy}{_name(game)} {score(game.score)}/6{label}: {' '.join(steps)}"
    )


def _parting(parting: Parting) -> str:
    ways = [
        f"{listed([_name(game) for game in games], most=2)} played {shown(word)}"
        for word, games in list(parting.ways.items())[:MOST_WAYS]
    ]
    return f"🔀 After {' '.join(map(shown, parting.shared))}, {'; '.join(ways)}."


def _name(game: Replay) -> str:
    return f"`{game.name}`" if game.is_strategy else f"**{escaped(fitted(game.name, NAME_WIDTH))}**"
