"""Nodes a second, each beside its peer, on one thread. A node is one move made."""

import statistics
import subprocess
import time

import chess.engine

from benchmarks.common import announce, program, verdict
from plyhall_ai.engine.engine import Engine
from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_protocol.jobs.job import Job, SearchLimits

POSITIONS = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
]
CONNECT4_POSITIONS = ["", "44", "4453"]
GLAURUNG_OPTIONS = {"Threads": 1, "OwnBook": False, "Hash": 64}
OPTIONS = {"Threads": 1, "Hash": 64}
PEERS = {"stockfish": OPTIONS, "glaurung": GLAURUNG_OPTIONS, "ethereal-chess": OPTIONS}
SECONDS, ROUNDS, PERFT_DEPTH = 2, 3, 5


def our_speed(game: str, position: str) -> float:
    """A depth limit, though never reached, keeps a game's own solver and book out of it."""
    result = Engine(64).search(Job(game, position, limits=SearchLimits(seconds=SECONDS, depth=100)))
    return result.nodes / result.seconds


def peer_speed(name: str, fen: str) -> float:
    with chess.engine.SimpleEngine.popen_uci(program(name)) as engine:
        engine.configure(PEERS[name])
        info = engine.analyse(chess.Board(fen), chess.engine.Limit(time=SECONDS))
    return info["nodes"] / info["time"]


def our_perft(fen: str) -> tuple[int, float]:
    game, started = load_game("chess"), time.perf_counter()
    return perft(game, game.parse_position(fen), PERFT_DEPTH), time.perf_counter() - started


def stockfish_perft(fen: str) -> tuple[int, float]:
    """It too counts the last ply's moves without making them."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([program("stockfish")], text=True, **pipes) as engine:

        def ask(command: str, answer: str) -> str:
            print(command, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if line.startswith(answer))

        ask(f"position fen {fen}\nisready", "readyok")
        started = time.perf_counter()
        count = int(ask(f"go perft {PERFT_DEPTH}", "Nodes searched").split()[-1])
        return count, time.perf_counter() - started


def openspiel_speed(position: str) -> float:
    """With an evaluation that costs nothing. A second run, not timed, counts its moves."""
    import pyspiel
    from open_spiel.python.algorithms import minimax

    game = pyspiel.load_game("connect_four")
    state = game.new_initial_state()
    for column in position:
        state.apply_action(int(column) - 1)

    def search() -> None:
        minimax.alpha_beta_search(game, state, value_function=lambda _: 0, maximum_depth=8)

    started = time.perf_counter()
    search()
    seconds, calls, recurse = time.perf_counter() - started, 0, minimax._alpha_beta

    def counted(*arguments: object, **keywords: object) -> object:
        nonlocal calls
        calls += 1
        return recurse(*arguments, **keywords)

    minimax._alpha_beta = counted
    search()
    minimax._alpha_beta = recurse
    return (calls - 1) / seconds


def compare(what: str, peer: str, pairs: list[tuple[float, float]], target: float) -> None:
    ours, theirs = map(statistics.mean, zip(*pairs, strict=True))
    figure = f"{ours / 1e6:.2f} million/s, {peer} {theirs / 1e6:.2f}, ratio {ours / theirs:.2f}"
    verdict(what, figure, f"ratio {target} or more", ours >= target * theirs)


def main() -> None:
    announce("Search speed")
    for peer in PEERS:
        pairs = [(our_speed("chess", fen), peer_speed(peer, fen)) for fen in POSITIONS * ROUNDS]
        compare("chess search", peer, pairs, 1.5 if peer == "stockfish" else 1)
    pairs = []
    for fen in POSITIONS * ROUNDS:
        (count, ours), (their_count, theirs) = our_perft(fen), stockfish_perft(fen)
        assert count == their_count
        pairs.append((count / ours, count / theirs))
    compare("chess perft", "Stockfish", pairs, 0.4)
    pairs = [
        (our_speed("connect4", each), openspiel_speed(each)) for each in CONNECT4_POSITIONS * ROUNDS
    ]
    compare("connect four search", "OpenSpiel", pairs, 20)


if __name__ == "__main__":
    main()
