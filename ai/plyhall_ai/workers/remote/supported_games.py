"""The games that this process can search."""

from importlib.metadata import version

from plyhall_games.catalog import content_hash, known_games
from plyhall_games.openspiel import factory as openspiel


def supported_games() -> dict[str, str]:
    """Each game's content hash, by name. Two machines with the same hash have the same rules."""
    games = {facts.name: content_hash(facts.name) for facts in known_games()}
    return games | ({openspiel.NAME: version("open-spiel")} if openspiel.is_installed() else {})
