import re
import time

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
        {"time": 60},
        {"depth": 3},
        {"depth": 6},
        {"nodes": 50_000},
        {"mate": 2},
        {"white_clock": 3000, "black_clock": 0.001, "white_inc": 0.1, "black_inc": 0},
        {"white_clock": 200, "black_clock": 200, "remaining_moves": 1},
    ],
)
def test_every_usual_limit(engine, limit):
    played = engine.play(
        chess.Board(MATE_IN_TWO), chess.engine.Limit(**limit), info=chess.engine.INFO_ALL
    )
    assert played.move.uci() == "g3g6"
    assert played.info["score"].white() == chess.engine.Mate(2)
    assert {"depth", "nodes", "nps", "time", "pv"} <= set(played.info)


def test_uci_elo_counts_only_with_limit_strength(engine):
    def nodes(**options):
        limit, board = (
            chess.engine.Limit(nodes=20_000),
            chess.Board(chess.STARTING_BOARD_FEN + " b"),
        )
        return engine.play(board, limit, info=chess.engine.INFO_ALL, options=options).info["nodes"]

    assert engine.options["UCI_Elo"].min == 400
    assert nodes(UCI_LimitStrength=True, UCI_Elo=800) < 1000
    assert nodes(UCI_LimitStrength=False, UCI_Elo=800) == 20_000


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


def answer(shell, *commands):
    return shell.run("uci", input="\n".join(commands)).stdout.splitlines()


def test_multipv_gives_distinct_moves_best_first(engine):
    lines = engine.analyse(chess.Board(MATE_IN_TWO), chess.engine.Limit(nodes=100_000), multipv=4)
    scores = [line["score"].relative for line in lines]
    assert len({line["pv"][0] for line in lines}) == 4
    assert scores == sorted(scores, reverse=True)
    assert scores[0] == chess.engine.Mate(2) != scores[1]
    board = chess.Board("7k/8/8/8/8/8/P7/7K b - - 0 1")
    assert len(engine.analyse(board, chess.engine.Limit(depth=5), multipv=9)) == 3


def test_wdl_and_statistics(engine):
    def analyse(fen):
        limit = chess.engine.Limit(nodes=50_000)
        return engine.analyse(chess.Board(fen), limit, options={"UCI_ShowWDL": True})

    info = analyse(chess.STARTING_FEN)
    wins, draws, losses = (wdl := info["wdl"].relative).wins, wdl.draws, wdl.losses
    assert wins + draws + losses == 1000 and losses < wins < draws
    assert info["seldepth"] > info["depth"] and 0 < info["hashfull"] <= 1000
    assert analyse(MATE_IN_TWO)["wdl"].relative.wins == 1000
    assert analyse("8/8/4k3/8/8/2B5/4K3/8 w - - 0 1")["wdl"].relative.draws == 1000


@pytest.mark.parametrize("clear", ["setoption name Clear Hash", "ucinewgame"])
def test_a_cleared_table_gives_the_first_search_again(shell, clear):
    go = "go movetime 20000"
    said = answer(shell, f"position fen {MATE_IN_TWO}", go, go, clear, go)
    first, second, third = (
        re.findall(r" nodes (\d+)", search) for search in " ".join(said).split("bestmove")[:3]
    )
    assert first == third != second


def test_currmove_comes_only_in_a_long_search(engine):
    started = time.monotonic()
    with engine.analysis(board := chess.Board()) as analysis:
        info = next(info for info in analysis if "currmove" in info)
    assert time.monotonic() - started > 2
    assert info["currmove"] in board.legal_moves and 1 <= info["currmovenumber"] <= 20


def test_perft(shell):
    said = answer(shell, "go perft 99", "go perft 12", "stop", "go perft 5", "quit")
    assert said[:2] == [
        "info string the depth must be from 1 to 42",
        "info string perft was stopped",
    ]
    assert "e2e4: 405385" in said and said[-1] == "Nodes searched: 4865609"


def test_bench_speaks_as_openbench_expects(shell):
    assert re.fullmatch(r"\d+ nodes \d+ nps\n", shell.run("uci", "bench").stdout)


def test_there_is_a_move_whenever_one_is_legal(shell):
    rook = "4k3/8/8/8/8/8/8/R3K3"
    shuffle = "a1a2 e8e7 a2a1 e7e8 " * 30
    cases = {
        "8/8/4k3/8/8/2B5/4K3/8 w - - 0 1": "8/8/4k3/8/8/2B5/4K3/8 w",
        "8/8/4k3/8/8/2B5/4K3/8 w - - 0 1 moves c3d4": "8/8/4k3/8/3B4/8/4K3/8 b",
        f"{rook} w KQkq - 0 1": f"{rook} w Q",
        f"{rook} w HAha - 0 1 moves e1c1": "4k3/8/8/8/8/8/8/2KR4 b",
        f"{rook} w - e6 0 1": f"{rook} w",
        f"{rook} w - - -3 x": f"{rook} w",
        f"{rook} b - - 1234567 1234567": f"{rook} b",
        f"{rook} b": f"{rook} b",
        f'{rook} w - - bm Ra7; id "x";': f"{rook} w",
        f"{rook} w - - 0 1 moves {shuffle}": f"{rook} w",
        f"{rook} w - - 0 1 moves 0000": f"{rook} b",
        f"{rook} w - - 0 1 moves 0000 e8d8 0000 0000": "3k4/8/8/8/8/8/8/R3K3 w",
        "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1": "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w",
    }
    said = answer(shell, *(f"position fen {case}\ngo depth 2" for case in cases))
    moves = [line.split()[1] for line in said if line.startswith("bestmove")]
    for move, fen in zip(moves, cases.values(), strict=True):
        assert chess.Move.from_uci(move) in chess.Board(fen).legal_moves, fen


def test_a_finished_game_has_no_move(shell):
    said = answer(shell, "position startpos moves f2f3 e7e5 g2g4 d8h4", "go depth 1")
    assert said == ["info depth 0 score mate 0", "bestmove 0000"]


@pytest.mark.parametrize("clock", [99, 100, 140])
def test_the_score_stays_level_past_fifty_moves(engine, clock):
    def analyse(placement):
        board = chess.Board(f"{placement} w - - {clock} 200")
        return engine.analyse(board, chess.engine.Limit(depth=8))

    info = analyse("8/8/8/4k3/3R4/8/8/K7")
    assert info["score"].relative == chess.engine.Cp(0)
    assert info["pv"][0].from_square == chess.D4  # It saves the rook, in case play goes on.
    assert analyse("8/8/8/3k4/8/8/P7/KR6")["score"].relative > chess.engine.Cp(300)


def test_chess960_castles_by_taking_the_rook(engine):
    board = chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    assert engine.play(board, chess.engine.Limit(depth=4)).move.uci() == "b1a1"
    board = chess.Board.from_chess960_pos(17)
    for _ in range(20):
        board.push(engine.play(board, chess.engine.Limit(depth=3)).move)
