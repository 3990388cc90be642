"""Shows the AI's thoughts on one position, or on a file of them."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from plyhall.runtime.output import fields_of, print_json
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_ai.teaching.ablation import Experiment, Settings
from plyhall_clients.display.formatting import evaluation_text
from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, line_labels, state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_problems
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult
from plyhall_protocol.text import printable


def analyse_one(job: Job, settings: Settings, *, as_json: bool) -> None:
    game = load_game(job.game)
    state = state_after(game, job.position, job.moves)
    job = as_seen_by_mover(job)
    headings = [f"{'depth':>5} {'score':>11} {'nodes':>13} {'seconds':>8}  line"]

    def show(thought: SearchResult) -> None:
        if headings:
            print(headings.pop())
        figures = f"{thought.depth:5} {evaluation_text(thought.evaluation):>11} {thought.nodes:13,}"
        labels = line_labels(game, state, thought.pv)
        line = (", " if any(" " in label for label in labels) else " ").join(labels)
        print(printable(f"{figures} {thought.seconds:8.3f}  {line}"), flush=True)

    try:
        thought, _ = _think(job, settings, (lambda _: None) if as_json else show)
    except JobFailed as failure:
        raise UserError(str(failure)) from None
    if as_json:
        print_json(_fields(thought))
    elif game.player(state) == CHANCE:
        outlook = evaluation_text(thought.evaluation)
        print(printable(f"Chance moves next. {game.facts.seats[0]} can expect {outlook}."))
    else:
        mover = game.facts.seats[game.player(state)]
        label, verdict = (
            line_labels(game, state, thought.pv)[0],
            evaluation_text(thought.evaluation),
        )
        print(printable(f"Best move for {mover}: {label} ({verdict})"))
        if game.facts.hidden_information:
            _print_mixed_strategy(job)


def _print_mixed_strategy(job: Job) -> None:
    from plyhall_ai.players.imperfect_info import odds_for

    shares = ", ".join(f"{move} {share:.0%}" for move, share in odds_for(job).items())
    print(printable(f"Strategy: {shares}"))


def analyse_file(job: Job, path: Path, settings: Settings, *, as_json: bool) -> int:
    """Returns the exit status. A bad line is reported, and the rest are still analysed."""
    game, verdicts, status = load_game(job.game), [], 0
    for problem in read_problems(path, job.game):
        try:
            if isinstance(problem, BadFile):
                raise problem
            try:
                here = replace(job, position=problem.position)
                thought, interrupted = _think(here, settings, lambda _: None)
            except JobFailed as failure:
                raise BadFile(path, problem.line, str(failure)) from None
        except BadFile as error:
            print(printable(str(error)), file=sys.stderr)
            status = 2
            continue
        if interrupted:
            status = 130
            break
        solved = problem.is_solved_by(thought.move)
        verdicts += [] if solved is None else [solved]
        if as_json:
            about = {"id": problem.name, "position": problem.position, "solved": solved}
            print_json(_fields(thought) | about)
            continue
        state = game.parse_position(problem.position)
        label, *wanted = (
            line_labels(game, state, [move])[0] for move in (thought.move, *problem.best)
        )
        mark = {None: "", True: "solved", False: f"missed {' '.join(wanted)}"}[solved]
        name, verdict = problem.name or f"line {problem.line}", evaluation_text(thought.evaluation)
        row = f"{name:12} {label:7} {verdict:>11}  depth {thought.depth:<3} {mark}"
        print(printable(row.rstrip()), flush=True)
    if verdicts:
        print(f"Solved {sum(verdicts)} of {len(verdicts)}.", file=sys.stderr if as_json else None)
    return status


def _fields(thought: SearchResult) -> dict[str, object]:
    return fields_of(thought, "move", "score", "win_in", "depth", "nodes", "seconds", "pv")


def _think(
    job: Job, settings: Settings, report: Callable[[SearchResult], None]
) -> tuple[SearchResult, bool]:
    """On another thread, so that this one can hear Ctrl-C. Also says whether it did."""
    usual, budget = partial(Engine(settings.table_megabytes).search, job), control_for(job)
    think = usual if settings.are_usual else Experiment(job, settings).search
    with ThreadPoolExecutor(1) as thread:
        thinking = thread.submit(think, report, budget)
        try:
            return thinking.result(), False
        except KeyboardInterrupt:
            budget.stop()
            return thinking.result(), True
