"""Win At Chess at one second a position, beside Glaurung; and every line of tic-tac-toe."""

import chess.engine

from benchmarks.common import announce, program, reference_data, verdict
from benchmarks.search_speed import GLAURUNG_OPTIONS
from plyhall_ai.engine import Engine
from plyhall_games.game import state_after
from plyhall_games.records.positions import Problem, read_problems
from plyhall_games.registry import load_game
from plyhall_protocol.jobs import Job, Limits


def we_solve(problems: list[Problem]) -> int:
    jobs = (Job("chess", problem.position, limits=Limits(seconds=1)) for problem in problems)
    return sum(
        p.is_solved_by(Engine(64).think(job).move) for p, job in zip(problems, jobs, strict=True)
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
        replies = [engine.think(Job("tictactoe", moves=moves, limits=Limits(seconds=1))).move]
    return [each for move in replies for each in tictactoe_results(engine, seat, (*moves, move))]


def main() -> None:
    announce("Tactics")
    results = [each for seat in (0, 1) for each in tictactoe_results(Engine(), seat)]
    lost = sum(result < 0 for result in results)
    verdict("tic-tac-toe", f"lost {lost} of all {len(results)} lines", "none lost", not lost)
    problems = list(read_problems(reference_data("chess/suites/wacnew.epd"), "chess"))
    ours, theirs = we_solve(problems), glaurung_solves(problems)
    figure = f"{ours} of {len(problems)}, Glaurung {theirs}"
    verdict("wacnew.epd at 1 s", figure, "295 or more", ours >= 295)


if __name__ == "__main__":
    main()
