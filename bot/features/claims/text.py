"""What is said when someone claims a plain name."""

from bot.core.names import escaped
from bot.core.text import counted
from bot.features.results.store.people import LooseName

WHICH_NAME = "The Wordle app gave these names without saying who they are. Which is you?"


def games_text(loose: LooseName) -> str:
    return f"{counted(loose.games, 'game')}, up to Wordle {loose.last_puzzle:,}"


def claim_text(player: int, loose: LooseName) -> str:
    """By a mention, which pings nobody. A display name could pass for someone else's."""
    return (
        f"<@{player}> says that they are **{escaped(loose.name)}** in the Wordle app's recaps "
        f"({games_text(loose)}). An admin can confirm that."
    )


def confirmed_text(player: int, loose: LooseName) -> str:
    return (
        f"✅ **{escaped(loose.name)}** is <@{player}>. The scores under that name are now theirs."
    )


def declined_text(player: int, *, withdrawn: bool) -> str:
    if withdrawn:
        return f"<@{player}> took back their claim to a name."
    return f"An admin declined the claim of <@{player}> to a name."
