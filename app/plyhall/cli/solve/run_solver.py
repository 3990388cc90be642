"""The body of `plyhall solve`."""

import contextlib
import gc
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from plyhall.cli.solve import diagram, report
from plyhall.cli.solve.load_tree import tree_to_solve
from plyhall.cli.solve.svg_diagram import svg_of
from plyhall.cli.solve.text_diagram import print_diagram
from plyhall.runtime.output import check_output, print_json
from plyhall_ai.solving import methods, opponents
from plyhall_ai.solving.errors import TooLarge
from plyhall_ai.solving.exact.alphabeta_trace import TraceNode, trace_alpha_beta
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies import files
from plyhall_ai.solving.strategies.files import GivenStrategy
from plyhall_clients.errors import UserError
from plyhall_clients.tui.theme import Theme
from plyhall_games.core.errors import quoted
from plyhall_games.trees.tree import Tree
from plyhall_protocol.text import printable

_STRATEGY_SUFFIXES = (".yaml", ".yml", ".json")
_MAX_VISITS = 50_000


@dataclass(kw_only=True)
class SolveOptions:
    """The command's flags, parsed."""

    game: str
    position: str | None
    moves: str
    first_mover: int
    from_right: bool
    against: str | None
    seat: str | None
    safe: bool
    exploitability: float | None
    explain: bool
    out: Path | None
    ascii_only: bool
    as_json: bool

    @property
    def wants_picture(self) -> bool:
        return self.out is not None and self.out.suffix.lower() == ".svg"


def run(options: SolveOptions) -> None:
    _check_options(options)
    sys.set_int_max_str_digits(0)  # A long run of chance gives fractions of many digits.
    gc.disable()  # A tree has no cycles, and looking for them takes longer the larger it grows.
    try:
        _solve_and_print(options)
    finally:
        gc.enable()


def _solve_and_print(options: SolveOptions) -> None:
    tree = tree_to_solve(
        options.game,
        options.position,
        options.moves,
        options.first_mover,
        has_opponent=options.against is not None,
    )
    draws = options.explain or options.wants_picture
    if draws:
        diagram.require_drawable(tree)
    solution = _solution(tree, options)
    trace = _alpha_beta_trace(solution, options)
    drawing = diagram.diagram_of(solution, trace, from_right=options.from_right) if draws else None
    if options.out:
        picture = svg_of(drawing) if drawing and options.wants_picture else None
        options.out.write_text(picture or _strategy_text(solution, options.out), encoding="utf-8")
    if options.as_json:
        print_json(report.json_fields(solution, trace))
        return
    if drawing and options.explain:
        print_diagram(drawing, Theme.detect(ascii_only=options.ascii_only))
        print()
    for line in report.report_lines(solution, trace, from_right=options.from_right):
        print(printable(line))


def _check_options(options: SolveOptions) -> None:
    if options.against is None and (options.seat is not None or options.safe):
        raise UserError("--seat and --safe choose a best response, so they need --against")
    if options.against is not None and options.exploitability is not None:
        raise UserError("--exploitability is for an equilibrium, so it cannot go with --against")
    if (out := options.out) is None:
        return
    if not options.wants_picture and out.suffix.lower() not in _STRATEGY_SUFFIXES:
        raise UserError("--out takes FILE.svg for a picture, or FILE.yaml or .json for a strategy")
    check_output("--out", out, [options.game, options.against])


def _solution(tree: Tree, options: SolveOptions) -> GameSolution:
    if options.against is None:
        return methods.solve(tree, from_right=options.from_right, target=options.exploitability)
    is_random = options.against.lower() == "random"
    given = GivenStrategy() if is_random else files.read_strategy(Path(options.against), tree)
    movers = dict.fromkeys(each.seat for each in tree.sets)
    free = [seat for seat in movers if seat not in given.seats]
    if options.seat is None and not free and not options.safe:
        return opponents.evaluate(tree, given.strategy, given.decimal_places)
    seat = _seat(tree, options.seat) if options.seat is not None else next(iter(free), 0)
    if not is_random and (missing := [tree.seats[each] for each in free if each != seat]):
        raise UserError(
            f"{options.against} has no strategy for {missing[0]}; "
            f"give it one, or add the line '{missing[0]}: random'"
        )
    return opponents.respond(
        tree, seat, given.strategy, safely=options.safe, decimal_places=given.decimal_places
    )


def _seat(tree: Tree, text: str) -> int:
    seat = tree.seat_named(text)
    if seat is None:
        raise UserError(f"no player is named {quoted(text)}; try {', '.join(tree.seats)}")
    return seat


def _alpha_beta_trace(solution: GameSolution, options: SolveOptions) -> TraceNode | None:
    """The trace of textbook alpha-beta, if it applies and the tree is small enough."""
    tree = solution.tree
    if tree.is_two_player_constant_sum and solution.method in ("backward-induction", "alpha-beta"):
        with contextlib.suppress(TooLarge):
            return trace_alpha_beta(tree, from_right=options.from_right, max_visits=_MAX_VISITS)
    return None


def _strategy_text(solution: GameSolution, out: Path) -> str:
    named = files.named_strategy(solution.tree, solution.found_strategy)
    if out.suffix.lower() == ".json":
        return json.dumps(named, indent=2, ensure_ascii=False) + "\n"
    return files.strategy_as_yaml(named)
