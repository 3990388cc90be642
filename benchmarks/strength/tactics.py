"""Every line of tic-tac-toe, mating a bare king, and Win At Chess beside Glaurung."""

import random

import chess.engine

from benchmarks.common import program, reference_data, run_parts, verdict
from benchmarks.speed.search import GLAURUNG_OPTIONS
from plyhall_ai.engine.engine import Engine
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.position_files import Problem, read_problems
from plyhall_protocol.jobs.job import Job, SearchLimits

ENDINGS = 20
MOVE_LIMITS = SearchLimits(seconds=0.05)


def we_solve(problems: list[Problem]) -> int:
    jobs = (Job("chess", problem.position, limits=SearchLimits(seconds=1)) for problem in problems)
    return sum(
        p.is_solved_by(Engine(64).search(job).move) for p, job in zip(problems, jobs, strict=True)
    )


def glaurung_solves(problems: list[Problem]) -> int:
    with chess.engine.SimpleEngine.popen_uci(program("glaurung")) as engine:
        engine.configure(GLAURUNG_OPTIONS)
        limit = chess.engine.Limit(time=1)
        answers = (engine.play(chess.Board(p.position), limit, game=p).move for p in problems)
        return sum(p.is_solved_by(move.uci()) for p, move in zip(problems, answers, strict=True))


def tictactoe_results(engine: Engine, seat: int, moves: tuple[str, ...] = ()) -> list[float]:
    game = load_game("tictactoe")
    state = state_after(game, moves=moves)
    if game.is_end(state):
        return [game.utility(state)[seat]]
    replies = game.actions(state)
    if game.player(state) == seat:
        replies = [
            engine.search(Job("tictactoe", moves=moves, limits=SearchLimits(seconds=1))).move
        ]
    return [each for move in replies for each in tictactoe_results(engine, seat, (*moves, move))]


def tictactoe() -> None:
    results = [each for seat in (0, 1) for each in tictactoe_results(Engine(), seat)]
    lost = sum(result < 0 for result in results)
    verdict("tic-tac-toe", f"lost {lost} of all {len(results)} lines", "none lost", not lost)


def win_at_chess() -> None:
    problems = list(read_problems(reference_data("chess/suites/wacnew.epd"), "chess"))
    ours, theirs = we_solve(problems), glaurung_solves(problems)
    figure = f"{ours} of {len(problems)}, Glaurung {theirs}"
    verdict("wacnew.epd at 1 s", figure, "295 or more", ours >= 295)


def random_ending(piece: str, chance: random.Random) -> chess.Board:
    """White, to move, has a king and that piece against a bare king."""
    while True:
        board, pieces = chess.Board(None), map(chess.Piece.from_symbol, f"Kk{piece}")
        board.set_piece_map(dict(zip(chance.sample(chess.SQUARES, 3), pieces, strict=True)))
        if board.is_valid():
            return board


def play_out(board: chess.Board, engine: Engine, defender: chess.engine.SimpleEngine) -> None:
    start = board.fen()
    while not board.is_game_over() and not board.is_repetition() and not board.is_fifty_moves():
        if board.turn == chess.WHITE:
            moves = tuple(move.uci() for move in board.move_stack)
            board.push_uci(engine.search(Job("chess", start, moves, limits=MOVE_LIMITS)).move)
        else:
            board.push(defender.play(board, chess.engine.Limit(time=MOVE_LIMITS.seconds)).move)


def mates() -> None:
    engine, chance = Engine(64), random.Random(1)
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as defender:
        for piece in "RQ":
            boards = [random_ending(piece, chance) for _ in range(ENDINGS)]
            for board in boards:
                play_out(board, engine, defender)
            mated = sum(board.is_checkmate() for board in boards)
            longest = max(board.fullmove_number for board in boards)
            figure = f"{mated} of {ENDINGS} against Stockfish, the longest in {longest} moves"
            verdict(f"K{piece} against K at 0.05 s", figure, "all mated", mated == ENDINGS)


if __name__ == "__main__":
    run_parts("Tactics", tictactoe, mates, win_at_chess)
