import chess
import chess.engine
import pytest

from tests.support.processes import COMMAND, read_until, tell

MATE_IN_TWO = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    with chess.engine.SimpleEngine.popen_uci([*COMMAND, "uci"]) as engine:
        engine.configure({"Hash": 8, "Move Overhead": 50})
        yield engine


@pytest.mark.parametrize(
    "limit",
    [
        {"time": 0.2},
        {"depth": 3},
        {"depth": 6},
        {"nodes": 50_000},
        {"mate": 2},
        {"white_clock": 10, "black_clock": 0.001, "white_inc": 0.1, "black_inc": 0},
        {"white_clock": 2, "black_clock": 2, "remaining_moves": 1},
    ],
)
def test_every_usual_limit(engine, limit):
    played = engine.play(
        chess.Board(MATE_IN_TWO), chess.engine.Limit(**limit), info=chess.engine.INFO_ALL
    )
    assert played.move.uci() == "g3g6"
    assert played.info["score"].white() == chess.engine.Mate(2)
    assert {"depth", "nodes", "nps", "time", "pv"} <= set(played.info)


def test_searchmoves_and_a_mate_against(engine):
    only = [chess.Move.from_uci("a2a3")]
    assert (
        engine.play(chess.Board(MATE_IN_TWO), chess.engine.Limit(depth=4), root_moves=only).move
        == only[0]
    )
    lost = engine.analyse(chess.Board("7k/8/6K1/8/8/8/8/R7 b - - 0 1"), chess.engine.Limit(depth=6))
    assert lost["score"].relative == chess.engine.Mate(-1)


def test_it_plays_on_past_a_draw_that_nobody_claimed(engine):
    board = chess.Board()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 3:
        board.push_san(move)
        assert engine.play(board, chess.engine.Limit(depth=2)).move in board.legal_moves


@pytest.mark.parametrize(
    ("go", "ending"), [("go infinite", "stop"), ("go ponder wtime 500 btime 500", "ponderhit")]
)
def test_isready_is_answered_while_thinking(shell, go, ending):
    process = shell.start("uci")
    tell(process, f"position startpos moves e2e4\n{go}")
    read_until(process.stdout, "info depth 5")
    tell(process, "isready")
    assert "bestmove" not in read_until(process.stdout, "readyok")
    tell(process, ending)
    read_until(process.stdout, "bestmove")
    tell(process, "go infinite\nquit")
    assert process.wait(30) == 0


def test_bad_input_is_named_and_survived(shell):
    script = """nonsense
        setoption name Hash value 0
        position fen 8/8
        go depth 1
        position startpos moves e2e5
        position startpos
        xyz go depth 3 wtime x
    """
    output = shell.run("uci", input=script).stdout
    for words in (
        "unknown command",
        "Hash must be",
        "invalid FEN",
        "bestmove 0000",
        "not a legal move",
        "info depth 3",
    ):
        assert words in output
