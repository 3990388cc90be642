"""Prints the AI's analysis of one position, or of a file of them."""

import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from plyhall.runtime.output import fields_of, print_json
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_ai.teaching.ablation import AblationSettings, Experiment
from plyhall_clients.display.formatting import evaluation_text
from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game
from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.game import CHANCE, AnyGame, line_labels, state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_problems
from plyhall_protocol.jobs.job import MAX_MULTI_PV, Job, JobFailed, Line, SearchResult
from plyhall_protocol.text import printable
from plyhall_protocol.types import Evaluation


def analyse_one(job: Job, settings: AblationSettings, *, as_json: bool) -> None:
    game = load_game(job.game)
    state = state_after(game, job.position, job.moves)
    if as_betting_game(game) and game.player(state) == CHANCE:
        raise UserError(
            "give a river with --board and --range, or a hand's deals and bets with --moves"
        )
    job = as_seen_by_mover(job)
    if as_betting_game(game) and not as_json:
        job = replace(job, multi_pv=job.multi_pv or MAX_MULTI_PV)  # They are its mixed strategy.
    headings = [f"{'depth':>5} {'score':>11} {'nodes':>13} {'seconds':>8}  line"]

    def show(result: SearchResult) -> None:
        if headings:
            print(headings.pop())
        for line in result.best_lines:
            score, moves = _line_texts(game, state, line, result.depth)
            figures = f"{result.depth:5} {score:>11} {result.nodes:13,} {result.seconds:8.3f}"
            print(printable(f"{figures}  {moves}"), flush=True)

    try:
        result, _ = _search(job, settings, (lambda _: None) if as_json else show)
    except JobFailed as failure:
        raise UserError(str(failure)) from None
    if as_json:
        print_json(_fields(job, result))
    elif game.player(state) == CHANCE:
        score = evaluation_text(result.evaluation)
        print(printable(f"Chance moves next. {game.facts.seats[0]} can expect {score}."))
    elif result.fallback:
        print("There was no time to search; allow more with --time.")
    else:
        side_to_move = game.facts.seats[game.player(state)]
        label, score = (
            line_labels(game, state, result.pv)[0],
            evaluation_text(result.evaluation),
        )
        print(printable(f"Best move for {side_to_move}: {label} ({score})"))
        _print_lines(game, state, result)
        if game.facts.hidden_information and not result.lines:
            _print_mixed_strategy(job)


def _print_lines(game: AnyGame, state: Hashable, result: SearchResult) -> None:
    for number, line in enumerate(result.lines, 1):
        score, moves = _line_texts(game, state, line, result.depth)
        share = "" if line.probability is None else f" ({line.probability:.0%})"
        print(printable(f"{number:4}. {score:>11}  {moves}{share}"), flush=True)


def _line_texts(game: AnyGame, state: Hashable, line: Line, depth: int) -> tuple[str, str]:
    """A line's score and its moves, as people read them."""
    labels = line_labels(game, state, line.pv)
    separator = ", " if any(" " in label for label in labels) else " "
    return evaluation_text(Evaluation(line.score, depth, line.win_in)), separator.join(labels)


def _print_mixed_strategy(job: Job) -> None:
    from plyhall_ai.players.imperfect_info import move_probabilities

    shares = ", ".join(f"{move} {share:.0%}" for move, share in move_probabilities(job).items())
    print(printable(f"Strategy: {shares}"))


def analyse_file(job: Job, path: Path, settings: AblationSettings, *, as_json: bool) -> int:
    """Analyses each position, and returns the exit status. A bad line is reported and skipped."""
    game, outcomes, status = load_game(job.game), [], 0
    for problem in read_problems(path, job.game):
        try:
            if isinstance(problem, BadFile):
                raise problem
            try:
                here = replace(job, position=problem.position)
                result, interrupted = _search(here, settings, lambda _: None)
            except JobFailed as failure:
                raise BadFile(path, problem.line, str(failure)) from None
        except BadFile as error:
            print(printable(str(error)), file=sys.stderr)
            status = 2
            continue
        if interrupted:
            status = 130
            break
        solved = problem.is_solved_by(result.move)
        outcomes += [] if solved is None else [solved]
        if as_json:
            about = {"id": problem.name, "position": problem.position, "solved": solved}
            print_json(_fields(job, result) | about)
            continue
        state = game.parse_position(problem.position)
        label, *wanted = (
            line_labels(game, state, [move])[0] for move in (result.move, *problem.best)
        )
        mark = {None: "", True: "solved", False: f"missed {' '.join(wanted)}"}[solved]
        name, score = problem.name or f"line {problem.line}", evaluation_text(result.evaluation)
        row = f"{name:12} {label:7} {score:>11}  depth {result.depth:<3} {mark}"
        print(printable(row.rstrip()), flush=True)
        _print_lines(game, state, result)
    if outcomes:
        print(f"Solved {sum(outcomes)} of {len(outcomes)}.", file=sys.stderr if as_json else None)
    return status


def _fields(job: Job, result: SearchResult) -> dict[str, object]:
    fields = fields_of(result, "move", "score", "win_in", "depth", "nodes", "seconds", "pv")
    if job.multi_pv:
        fields["lines"] = [fields_of(line, "move", "score", "pv") for line in result.best_lines]
    return fields


def _search(
    job: Job, settings: AblationSettings, report: Callable[[SearchResult], None]
) -> tuple[SearchResult, bool]:
    """Searches on another thread, so that Ctrl-C can stop it. Also returns whether it did."""
    default_search, control = (
        partial(Engine(settings.table_megabytes).search, job),
        control_for(job),
    )
    search = default_search if settings.are_usual else Experiment(job, settings).search
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(search, report, control)
        try:
            return future.result(), False
        except KeyboardInterrupt:
            control.stop()
            return future.result(), True
