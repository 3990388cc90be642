"""The chess AI: alpha-beta with an NNUE evaluation."""

from collections.abc import Hashable

from plyhall_ai.games.chess.book import book_moves, read_book
from plyhall_ai.games.chess.evaluator import ChessEvaluator
from plyhall_ai.games.chess.nnue.network import main_network, small_network
from plyhall_ai.games.chess.tuned_evaluator import TunedChessEvaluator
from plyhall_ai.games.game_ai import BenchPosition, BookMove, GameAI
from plyhall_games.builtin.chess.game import Chess
from plyhall_protocol.types import FULL_STRENGTH


class ChessAI(GameAI[Chess]):
    """Alpha-beta with an NNUE evaluation."""

    bench_positions = (
        BenchPosition(14),
        BenchPosition(14, "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3"),
        BenchPosition(14, "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3 c5 O-O Nc6 a3 Bxc3 bxc3"),
        BenchPosition(
            13, position="r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
        ),
        BenchPosition(
            14, position="2r2rk1/1bq1bppp/p2p1n2/1p2p3/3PP3/P1N2N1P/1PBQ1PP1/3RR1K1 w - - 0 20"
        ),
        BenchPosition(17, position="8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
        BenchPosition(16, position="8/5pk1/4b1p1/p2p3p/P2N3P/2P2PP1/5K2/8 b - - 0 40"),
    )
    winning_score = 1000

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> ChessEvaluator:
        assert isinstance(state, bytes)
        if level == FULL_STRENGTH:
            return TunedChessEvaluator(self.game.position(state), main_network())
        return ChessEvaluator(self.game.position(state), small_network())

    def book_moves(self, state: Hashable) -> list[BookMove]:
        assert isinstance(state, bytes)
        return book_moves(self.game.position_text(state))

    def warm_up(self) -> None:
        main_network()
        small_network()
        read_book()
