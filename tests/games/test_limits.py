from plyhall_games.core import game
from plyhall_protocol.client import requests


def test_the_protocol_allows_as_many_seats_as_a_game_may_have():
    """Neither package may import the other, so each declares the limit."""
    assert requests.MAX_SEATS == game.MAX_SEATS
