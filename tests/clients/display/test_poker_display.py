"""Entering bets, and the pace at which a poker game is shown."""

import random

import msgspec
import pytest

from plyhall_clients.display.bet_entry import bet_entry_for
from plyhall_clients.display.poker_playback import Playback, plies_after
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, state_after
from plyhall_protocol.client.replies import Moved, Update
from plyhall_protocol.types import Board

DEAL = ["deal 2 Ks", "deal 1 As", "deal 2 Kh", "deal 1 Ah"]
FLOP = ["flop 2c", "flop 7d", "flop 9c"]
ALL_IN = [*DEAL, "all-in", "call", "show 1 AsAh", "show 2 KsKh", *FLOP, "turn Td", "river 3d"]


def board_after(moves):
    game = load_game("holdem")
    view = game.view(game.observation(state_after(game, None, moves), 0))
    return msgspec.convert(view, Board, from_attributes=True)


@pytest.fixture
def entry():
    """On the flop, facing 300 with 900 in the pot."""
    board = board_after([*DEAL, "raise 300", "call", *FLOP, "raise 300"])
    return bet_entry_for(
        Update(table="t", sequence=0, status="playing", turn=0, legal=("fold",), board=board)
    )


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        *[(text, "raise 600") for text in ("r", "Raise", "min", "6bb", "600", "raise to 600")],
        *[(text, "raise 1500") for text in ("pot", "bet POT", "1,500", "r1500", "r  15 bb")],
        *[(text, "raise 900") for text in ("1/2", "raise 1/2 pot")],
        *[(text, "raise 9700") for text in ("all-in", "raise 9,700")],
        ("5", "raise 5"),  # The server explains why not.
        *[(text, text) for text in ("f", "call 300", "1,50", "1.5", "-600", "9" * 5000)],
    ],
)
def test_a_raise_can_be_typed_in_many_ways(entry, typed, sent):
    assert entry.enter_text(typed) == sent


def test_any_typing_or_sliding_leaves_a_legal_amount(entry):
    rng, parts = random.Random(1), ["r", "bet", " ", "to", "bb", "pot", ",", ".", "/", "²", *"0129"]
    for _ in range(2000):
        entry.set_amount(entry.amount_in("".join(rng.choices(parts, k=rng.randrange(6)))) or 0)
        rng.choice([entry.next_size, lambda: entry.step(rng.choice([-1, 1]))])()
        assert 600 <= entry.amount <= 9700
        entry.slide_to(position := rng.random())
        assert entry.position == pytest.approx(position, abs=0.02)
        assert entry.choices[-1].move == f"raise {entry.amount}"


def frames(playback):
    now, seen = 0.0, []
    while True:
        wait = playback.advance(now)
        hand = playback.shown.hand
        seen.append((round(now, 2), hand.number, len(hand.board), hand.seats[0].won))
        if wait is None:
            return seen
        now += wait + 1e-6


@pytest.mark.parametrize(
    ("due_at", "times"), [(60, [0, 1.1, 2.2, 3.3, 6.8]), (3.4, [0, 0.55, 1.1, 1.65, 3.4])]
)
def test_an_all_in_is_dealt_street_by_street_and_in_time(due_at, times):
    playback = Playback(board_after([*DEAL, "all-in"]).poker)
    next_deal = ["deal 1 2s", "deal 2 3s", "deal 1 2h", "deal 2 3h"]
    playback.add(board_after([*ALL_IN, *next_deal]).poker, due_at)
    shown = [(1, 0, 0), (1, 3, 0), (1, 4, 0), (1, 5, 20_000), (2, 0, 0)]
    assert frames(playback) == [(time, *each) for time, each in zip(times, shown, strict=True)]


def test_steps_stop_at_decisions_and_at_the_ends_of_hands():
    texts = [*DEAL, "call", "check", *FLOP, "raise 100", "fold", *DEAL, "fold"]
    moves = [Moved(0, 0, CHANCE if text in DEAL + FLOP else 0, text) for text in texts]
    assert [plies_after(moves, at, 1) for at in (0, 4, 5, 9, 10, 11, 15, 16)] == [
        *(4, 5, 9, 10, 11, 15, 16, 16)
    ]
    assert [plies_after(moves, at, -1) for at in (16, 11, 9, 4, 0)] == [15, 10, 5, 4, 0]
    assert [plies_after(moves, 5, 1, by_hand=True), plies_after(moves, 16, -1, by_hand=True)] == [
        11,
        11,
    ]
