"""In Chess960 the king may castle onto its own rook, or stay where it is. Neither is a capture."""

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.chess.evaluator import ChessEvaluator
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support.chess960 import SPEC, castling_positions

GAME = load_game(SPEC)


def test_castling_is_accepted_only_when_legal_and_is_staged_once():
    for board in list(castling_positions())[::3]:
        evaluator = ChessEvaluator(GAME.position(GAME.parse_position(board.fen())))
        legal = sorted(move.uci() for move in board.legal_moves)
        assert sorted(evaluator.accepted_moves()) == legal, board.fen()
        assert sorted(evaluator.staged_moves(False)) == legal, board.fen()


def test_it_mates_by_castling_without_moving_its_king():
    fen = "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1"
    assert Engine(1).search(Job(SPEC, fen, limits=SearchLimits(depth=4))).move == "g1h1"


def test_it_plays_legal_moves_where_castling_abounds():
    engine = Engine(1)
    for board in list(castling_positions())[::9]:
        move = engine.search(Job(SPEC, board.fen(), limits=SearchLimits(nodes=3000))).move
        assert move in [each.uci() for each in board.legal_moves]
