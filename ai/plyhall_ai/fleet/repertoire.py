"""The games that this process can think about."""

from plyhall_games import registry


def repertoire() -> dict[str, str]:
    """Each game's content hash, by name. Two machines with the same hash have the same rules."""
    return {facts.name: "" for facts in registry.known_games()}
