"""SAN on the compiled position, against python-chess. benchmarks/oracles/san.py goes on longer."""

import pytest

from benchmarks.oracles.san import check_random_games
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import AmbiguousMove, IllegalMove, MalformedMove

GAME = load_game("chess")
BUSY = GAME.parse_position("1n2k3/P7/8/3pP3/8/2p2N2/1P1B4/RN2K2R w KQ d6 0 1")


def test_random_games_agree_with_python_chess():
    assert check_random_games(4, seed=1) > 5000


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("e1g1", "O-O, 0-0, o-o, OO, 0\N{EN DASH}0, O\N{NON-BREAKING HYPHEN}O+, e1h1, E1-G1"),
        ("e5d6", "exd6, ed6, exd6ep, exd6e.p., exd6 e.p., e:d6, ed6:, e\N{MULTIPLICATION SIGN}d6"),
        (
            "f3d4",
            "Nd4, nd4, ♘d4, ♞d4, Nf3-d4, Nfd4!?, ND4, f3 d4, \uff2ed4",
        ),
        ("a7b8q", "axb8=Q+, axb8Q, ab8q, axb8(Q), axb8/Q, axb8=♕, a7b8Q, axb8 = Q"),
        ("b2c3", "bxc3, bc3, ♙bxc3, Pbxc3, ♟\N{VARIATION SELECTOR-15}bxc3, B2C3"),
        ("d2c3", "Bxc3, Bc3, ♗xc3, B2c3"),
    ],
)
def test_spellings(move, spellings):
    assert {text: GAME.parse_move(BUSY, text) for text in spellings.split(", ")} == dict.fromkeys(
        spellings.split(", "), move
    )


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("a8", IllegalMove, "as in a8=Q"),
        ("a8=K", IllegalMove, "not a legal move"),
        ("b2e3", IllegalMove, "not a legal move"),
        ("b2-e3", IllegalMove, "not a legal move"),
        ("d6", IllegalMove, "not a legal move"),
        ("O-O-O", IllegalMove, "not a legal move"),
        ("Kg1", IllegalMove, "not a legal move"),
        ("Sd4", MalformedMove, "not a chess move"),
        ("--", MalformedMove, "not a chess move"),
        ("e4" + "!" * 9999, MalformedMove, "not a chess move"),
    ],
)
def test_refusals(text, error, words):
    with pytest.raises(error, match=words):
        GAME.parse_move(BUSY, text)


def test_two_pieces_that_fit_are_ambiguous():
    with pytest.raises(AmbiguousMove):
        GAME.parse_move(GAME.parse_position("4k3/8/8/8/8/5N2/8/1N2K3 w - -"), "Nd2")
