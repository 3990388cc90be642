import random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.checks.perft import perft
from plyhall_games.core.errors import IllegalMove, InvalidPosition, UnknownGame
from plyhall_games.core.game import state_after
from tests.support.chess960 import SPEC, castling_positions

GAME = load_game(SPEC)
STANDARD = load_game("chess")


def oracle_perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += oracle_perft(board, depth - 1)
        board.pop()
    return count


def test_the_spec():
    assert canonical_spec("chess:variant=standard") == "chess"
    assert canonical_spec("Chess: variant = 960") == SPEC
    with pytest.raises(UnknownGame, match="standard or 960, not 'atomic'"):
        load_game("chess:variant=atomic")


def test_the_starts_are_in_scharnagls_order():
    expected = [chess.Board.from_chess960_pos(number).fen() for number in range(960)]
    assert list(GAME.start_positions()) == expected
    assert [GAME.position_text(GAME.parse_position(fen)) for fen in expected] == expected
    assert not STANDARD.start_positions()


def test_random_games_and_their_perft_agree_with_python_chess():
    rng, castlings = random.Random(1), 0
    for fen in rng.sample(GAME.start_positions(), 40):
        board, state = chess.Board(fen, chess960=True), GAME.parse_position(fen)
        while board.castling_rights and not GAME.is_end(state):
            assert GAME.position_text(state) == board.fen()
            assert sorted(GAME.actions(state)) == sorted(move.uci() for move in board.legal_moves)
            if board.ply() % 30 == 0:
                assert perft(GAME, state, 2) == oracle_perft(board, 2)
            moves = list(board.legal_moves)
            keeping = [move for move in moves if board.piece_type_at(move.from_square) < chess.ROOK]
            move = rng.choice(list(board.generate_castling_moves()) or keeping or moves)
            castlings += board.is_castling(move)
            state = GAME.successor(state, move.uci())
            board.push(move)
    assert castlings > 15


def test_every_placement_of_king_and_rooks_castles_as_in_python_chess():
    for board in castling_positions():
        state = GAME.parse_position(board.shredder_fen())
        assert state == GAME.parse_position(board.fen())
        assert sorted(GAME.actions(state)) == sorted(move.uci() for move in board.legal_moves)
        for move in board.legal_moves:
            after = GAME.successor(state, move.uci())
            board.push(move)
            assert GAME.position_text(after) == board.fen()
            afresh = GAME.parse_position(board.fen())
            assert GAME.position(after).hash_key() == GAME.position(afresh).hash_key()
            board.pop()


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 8146062),
        ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 16253601),
    ],
)
def test_published_perft(fen, count):
    assert perft(GAME, GAME.parse_position(fen), 5) == count


def test_a_rook_that_shields_its_king_cannot_castle():
    assert "c1b1" in GAME.actions(GAME.parse_position("4k3/8/8/8/8/8/8/1RK5 w B - 0 1"))
    assert "c1b1" not in GAME.actions(GAME.parse_position("4k3/8/8/8/8/8/8/rRK5 w B - 0 1"))


@pytest.mark.parametrize(
    ("rank", "text", "move"),
    [
        ("RK5R", "O-O", "b1h1"),
        ("RK5R", "0-0-0", "b1a1"),
        ("RK5R", "B1H1", "b1h1"),
        ("RK5R", "b1g1", "b1h1"),
        ("RK5R", "b1c1", "b1c1"),
        ("R5KR", "o-o", "g1h1"),
        ("R3K2R", "e1g1", "e1h1"),
        ("R3K1R1", "e1g1", "e1g1"),
    ],
)
def test_castling_as_people_write_it(rank, text, move):
    state = GAME.parse_position(f"4k3/8/8/8/8/8/8/{rank} w KQ - 0 1")
    assert GAME.parse_move(state, text) == move


def test_a_kings_step_is_never_read_as_castling():
    with pytest.raises(IllegalMove):
        GAME.parse_move(GAME.parse_position("4k3/8/8/8/8/8/8/1KR4R w H - 0 1"), "b1c1")
    with pytest.raises(IllegalMove):
        GAME.parse_move(GAME.parse_position("4k3/8/8/8/8/8/8/6KR w K - 0 1"), "g1g1")


def test_castling_is_entered_by_the_rook_or_by_a_distant_target():
    state = GAME.parse_position("4k3/8/8/8/8/8/8/RK5R w KQ - 0 1")
    short, long = GAME.move_view(state, "b1h1"), GAME.move_view(state, "b1a1")
    assert (short.label, short.steps, short.other_steps) == ("O-O", ("b1", "h1"), (("b1", "g1"),))
    assert (long.label, long.steps, long.other_steps) == ("O-O-O", ("b1", "a1"), ())


def test_only_an_inner_rook_is_written_by_its_file():
    state = GAME.parse_position("rr2k2r/8/8/8/8/8/8/R3K1RR w GAhb - 0 1")
    assert GAME.position_text(state).split()[2] == "GQkb"


def test_standard_chess_reads_shredder_fen_and_keeps_its_own_spelling():
    state = state_after(STANDARD, "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1")
    assert STANDARD.position_text(state).split()[2] == "KQkq"
    assert STANDARD.parse_move(state, "O-O") == "e1g1"


@pytest.mark.parametrize(
    ("game", "fen", "cause"),
    [
        (STANDARD, "4k3/8/8/8/8/8/8/RK6 w Q -", "king on e1.*chess:variant=960"),
        (GAME, "4k3/8/8/8/8/8/8/RK6 w K -", "right K needs the king and that rook on rank 1"),
        (GAME, "4k3/8/8/8/8/8/8/RK6 w B -", "right B needs"),
        (GAME, "r7/4k3/8/8/8/8/8/RK6 w a -", "right a needs the king and that rook on rank 8"),
        (GAME, "4k3/8/8/8/8/8/8/RRK5 w AB -", "two rooks on one wing"),
        (GAME, "4k3/8/8/8/8/8/8/RK6 w X -", "must be from KQkq"),
    ],
)
def test_an_impossible_right_names_its_fault(game, fen, cause):
    with pytest.raises(InvalidPosition, match=cause):
        game.parse_position(fen)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 37), st.sampled_from("KkRrQq1ABHbgh-")), max_size=3))
def test_a_damaged_fen_is_refused_or_played_correctly(damage):
    letters = list("rr1k2rr/8/8/8/8/8/8/RR1K2RR w KBgq - 0 1")
    for index, letter in damage:
        letters[index] = letter
    try:
        state = GAME.parse_position("".join(letters))
    except InvalidPosition:
        return
    board = chess.Board(GAME.position_text(state), chess960=True)
    assert sorted(GAME.actions(state)) == sorted(move.uci() for move in board.legal_moves)
