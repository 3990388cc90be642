"""The options of a game that a lobby offers."""

from plyhall_games.core.game import Facts
from plyhall_games.core.spec import normalise
from plyhall_protocol.types import GameSetting


def variants(facts: Facts) -> tuple[str, ...]:
    """A game's variants. The defaults come first, spelt out, so that a lobby can name them."""
    varied = {each.partition("=")[0] for variant in facts.variants for each in variant.split(",")}
    usual = ",".join(f"{key}={value}" for key, value in facts.options.items() if key in varied)
    return (usual, *facts.variants) if facts.variants else ()


def settings(facts: Facts) -> tuple[GameSetting, ...]:
    """The rows of a game's form. Each starts at its first choice that changes no default."""

    def changes_a_default(options: str) -> bool:
        return normalise(f"{facts.name}:{options}", facts) != facts.name

    return tuple(
        GameSetting(label, tuple(choices.items()), min(choices, key=changes_a_default))
        for label, choices in facts.settings.items()
    )
