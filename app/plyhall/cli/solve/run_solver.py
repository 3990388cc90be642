"""The steps of `plyhall solve` that read and write files: `--against`, `--out` and the report."""

import contextlib
import json
from pathlib import Path

from plyhall.cli.solve import diagram, report
from plyhall.cli.solve.diagram import Diagram
from plyhall.cli.solve.load_matrix import resembles_a_matrix
from plyhall.cli.solve.svg_diagram import svg_of
from plyhall.cli.solve.text_diagram import print_diagram
from plyhall.runtime.output import check_output, print_json
from plyhall_ai.solving import opponents
from plyhall_ai.solving.errors import TooLarge
from plyhall_ai.solving.exact.alphabeta_trace import TraceNode, trace_alpha_beta
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies import files
from plyhall_ai.solving.strategies.files import GivenStrategy
from plyhall_clients.errors import UserError
from plyhall_clients.tui.theme import Theme
from plyhall_games.core.errors import quoted
from plyhall_games.matrices.csv_table import csv_text
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.matrices.nfg import nfg_text
from plyhall_games.trees.tree import Tree
from plyhall_protocol.text import printable

_STRATEGY_SUFFIXES = (".yaml", ".yml", ".json")
_MATRIX_WRITERS = {".nfg": nfg_text, ".csv": csv_text}
_MATRIX_NOTE = (
    "This was solved as a tree: the second player sees the first's move. "
    "If both choose at once, add --matrix."
)
_MAX_VISITS = 50_000


def is_picture(out: Path | None) -> bool:
    return out is not None and out.suffix.lower() == ".svg"


def is_matrix_file(out: Path | None) -> bool:
    return out is not None and out.suffix.lower() in _MATRIX_WRITERS


def write_matrix(matrix: Matrix, out: Path) -> None:
    out.write_text(_MATRIX_WRITERS[out.suffix.lower()](matrix), encoding="utf-8")


def write_solution(solution: GameSolution, out: Path, drawing: Diagram | None = None) -> None:
    """Writes the picture or the strategy."""
    if is_picture(out):
        text = svg_of(drawing or diagram.diagram_of(solution, None, from_right=False))
    else:
        text = _strategy_text(solution, out)
    out.write_text(text, encoding="utf-8")


def check_out(out: Path, inputs: list[str | None]) -> None:
    if not (is_picture(out) or is_matrix_file(out) or out.suffix.lower() in _STRATEGY_SUFFIXES):
        raise UserError(
            "--out takes FILE.svg for a picture, FILE.yaml or .json for a strategy, "
            "or FILE.nfg or .csv for the matrix"
        )
    check_output("--out", out, inputs)


def solve_against(tree: Tree, against: str, player: str | None, *, safe: bool) -> GameSolution:
    """The best response to `--against`, or its evaluation if it leaves no seat free."""
    is_random = against.lower() == "random"
    given = GivenStrategy() if is_random else files.read_strategy(Path(against), tree)
    movers = dict.fromkeys(each.seat for each in tree.sets)
    free = [seat for seat in movers if seat not in given.seats]
    if player is None and not free and not safe:
        return opponents.evaluate(tree, given.strategy, given.decimal_places)
    seat = _seat(tree, player) if player is not None else next(iter(free), 0)
    if not is_random and (missing := [tree.seats[each] for each in free if each != seat]):
        raise UserError(
            f"{against} has no strategy for {missing[0]}; "
            f"give it one, or add the line '{missing[0]}: random'"
        )
    return opponents.respond(
        tree, seat, given.strategy, safely=safe, decimal_places=given.decimal_places
    )


def show(
    solution: GameSolution,
    *,
    out: Path | None,
    from_right: bool,
    explain: bool,
    ascii_only: bool,
    as_json: bool,
) -> None:
    """Writes the `--out` file, and prints the solution."""
    trace = _alpha_beta_trace(solution, from_right)
    draws = explain or is_picture(out)
    drawing = diagram.diagram_of(solution, trace, from_right=from_right) if draws else None
    if out and not is_matrix_file(out):
        write_solution(solution, out, drawing)
    note = _MATRIX_NOTE if resembles_a_matrix(solution.tree) else None
    if as_json:
        print_json(report.json_fields(solution, trace) | ({"note": note} if note else {}))
        return
    if drawing and explain:
        print_diagram(drawing, Theme.detect(ascii_only=ascii_only))
        print()
    for line in report.report_lines(solution, trace, from_right=from_right):
        print(printable(line))
    if note:
        print(f"\n{note}")


def _seat(tree: Tree, text: str) -> int:
    seat = tree.seat_named(text)
    if seat is None:
        raise UserError(f"no player is named {quoted(text)}; try {', '.join(tree.seats)}")
    return seat


def _alpha_beta_trace(solution: GameSolution, from_right: bool) -> TraceNode | None:
    """The trace of textbook alpha-beta, if it applies and the tree is small enough."""
    tree = solution.tree
    if tree.is_two_player_constant_sum and solution.method in ("backward-induction", "alpha-beta"):
        with contextlib.suppress(TooLarge):
            return trace_alpha_beta(tree, from_right=from_right, max_visits=_MAX_VISITS)
    return None


def _strategy_text(solution: GameSolution, out: Path) -> str:
    named = files.named_strategy(solution.tree, solution.found_strategy)
    if out.suffix.lower() == ".json":
        return json.dumps(named, indent=2, ensure_ascii=False) + "\n"
    return files.strategy_as_yaml(named)
