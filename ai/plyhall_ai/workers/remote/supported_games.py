"""The games that this process can search."""

from plyhall_games.catalog import content_hash, known_games


def supported_games() -> dict[str, str]:
    """Each game's content hash, by name. Two machines with the same hash have the same rules."""
    return {facts.name: content_hash(facts.name) for facts in known_games()}
