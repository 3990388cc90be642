"""The games that this process can think about."""

from plyhall_games.catalog import content_hash, known_games


def repertoire() -> dict[str, str]:
    """Each game's content hash, by name. Two machines with the same hash have the same rules."""
    return {facts.name: content_hash(facts.name) for facts in known_games()}
