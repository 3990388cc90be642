"""What the chess search relies on without checking: legality, checks and SEE."""

import random

import chess
import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.chess.evaluator import ChessEvaluator
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import Job, SearchLimits

GAME = load_game("chess")
QUEEN_SACRIFICE = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -"


def random_boards(games):
    rng = random.Random(5)
    for _ in range(games):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 160:
            yield board
            board.push(rng.choice(list(board.legal_moves)))


def position_of(board):
    return GAME.position(GAME.parse_position(board.fen()))


def is_ordinary(board, move):
    return not (move.promotion or board.is_castling(move) or board.is_en_passant(move))


def test_a_move_is_accepted_as_legal_and_called_a_check_only_when_that_is_true():
    for board in random_boards(4):
        accepted = ChessEvaluator(position_of(board)).accepted_moves()
        assert set(accepted) == {move.uci() for move in board.legal_moves}, board.fen()
        for move in board.legal_moves:
            if is_ordinary(board, move):
                assert accepted[move.uci()] == board.gives_check(move), board.fen()


def test_the_stages_hold_each_move_once_and_lose_no_check():
    for board in random_boards(8):
        evaluator = ChessEvaluator(position_of(board))
        assert sorted(evaluator.staged_moves(False)) == sorted(m.uci() for m in board.legal_moves)
        ordinary = [move for move in board.legal_moves if is_ordinary(board, move)]
        forcing = {m.uci() for m in ordinary if board.is_capture(m) or board.gives_check(m)}
        assert set(evaluator.staged_moves(True)) & {m.uci() for m in ordinary} == forcing, (
            board.fen()
        )


def test_with_no_time_left_it_still_takes_a_hanging_queen():
    fen = "rnb1kbnr/pppp1ppp/8/4p1q1/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 3"
    assert Engine(1).search(Job("chess", fen, limits=SearchLimits(seconds=0))).move == "c1g5"


def test_the_table_tells_a_fresh_position_from_one_near_the_fifty_move_draw():
    boards = [chess.Board(f"8/8/8/3k4/8/8/8/R3K3 w - - {count} 80") for count in (0, 5, 60, 94)]
    fresh, *others = (position_of(board).hash_key() for board in boards)
    assert [key == fresh for key in others] == [True, False, False]


@pytest.mark.parametrize(
    ("fen", "sound"),
    [
        ("4k3/8/2p5/3p4/8/8/8/3RK3 w - - 0 1", []),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", ["d2d5"]),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", []),
        ("4k3/8/2p5/3n4/8/5B2/8/4K3 w - - 0 1", ["f3d5"]),
        ("4k3/3p4/8/8/8/8/3Q4/3RK3 w - - 0 1", ["d2d7"]),
    ],
)
def test_an_exchange_is_played_out_with_the_pieces_behind(fen, sound):
    assert ChessEvaluator(position_of(chess.Board(fen))).quiescence_inputs()[2] == sound


def test_more_threads_find_the_same_mate():
    # The depth at which pruning lets the sacrifice through depends on the threads' timing.
    result = Engine(4).search(
        Job("chess", QUEEN_SACRIFICE, limits=SearchLimits(seconds=60), threads=2)
    )
    assert (result.move, result.win_in) == ("g3g6", 3)


@pytest.mark.parametrize("seed", range(8))
def test_futility_pruning_does_not_hide_a_mate_by_a_quiet_check(seed):
    job = Job("chess", QUEEN_SACRIFICE, limits=SearchLimits(nodes=20_000), seed=seed)
    result = Engine(4).search(job)
    assert (result.move, result.win_in) == ("g3g6", 3)
