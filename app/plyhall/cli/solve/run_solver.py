"""Carries out `plyhall solve`."""

import contextlib
import gc
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from plyhall.cli.solve import diagram, report
from plyhall.cli.solve.outline import print_outline
from plyhall.cli.solve.picture import svg_of
from plyhall.cli.solve.sources import tree_to_solve
from plyhall.runtime.output import check_output, print_json
from plyhall_ai.solving import methods
from plyhall_ai.solving.errors import TooLarge
from plyhall_ai.solving.exact.alphabeta_trace import Visit, alpha_beta
from plyhall_ai.solving.solution import Solution
from plyhall_ai.solving.strategies import files, opponents
from plyhall_ai.solving.strategies.files import GivenStrategy
from plyhall_clients.errors import UserError
from plyhall_clients.tui.theme import Look
from plyhall_games.core.errors import quoted
from plyhall_games.trees.tree import Tree
from plyhall_protocol.text import printable

_STRATEGY_SUFFIXES = (".yaml", ".yml", ".json")
_MAX_VISITS = 50_000


@dataclass(kw_only=True)
class Request:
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


def run(request: Request) -> None:
    _check(request)
    sys.set_int_max_str_digits(0)  # A long run of chance gives fractions of many digits.
    gc.disable()  # A tree has no cycles, and looking for them takes longer the larger it grows.
    try:
        _solve_and_tell(request)
    finally:
        gc.enable()


def _solve_and_tell(request: Request) -> None:
    tree = tree_to_solve(
        request.game,
        request.position,
        request.moves,
        request.first_mover,
        has_opponent=request.against is not None,
    )
    draws = request.explain or request.wants_picture
    if draws:
        diagram.require_drawable(tree)
    solution = _solution(tree, request)
    search = _search(solution, request)
    drawing = diagram.diagram_of(solution, search, from_right=request.from_right) if draws else None
    if request.out:
        picture = svg_of(drawing) if drawing and request.wants_picture else None
        request.out.write_text(picture or _strategy(solution, request.out), encoding="utf-8")
    if request.as_json:
        print_json(report.json_fields(solution, search))
        return
    if drawing and request.explain:
        print_outline(drawing, Look.detect(ascii_only=request.ascii_only))
        print()
    for line in report.report_lines(solution, search, from_right=request.from_right):
        print(printable(line))


def _check(request: Request) -> None:
    if request.against is None and (request.seat is not None or request.safe):
        raise UserError("--seat and --safe choose a best response, so they need --against")
    if request.against is not None and request.exploitability is not None:
        raise UserError("--exploitability is for an equilibrium, so it cannot go with --against")
    if (out := request.out) is None:
        return
    if not request.wants_picture and out.suffix.lower() not in _STRATEGY_SUFFIXES:
        raise UserError("--out takes FILE.svg for a picture, or FILE.yaml or .json for a strategy")
    check_output("--out", out, [request.game, request.against])


def _solution(tree: Tree, request: Request) -> Solution:
    if request.against is None:
        return methods.solve(tree, from_right=request.from_right, target=request.exploitability)
    is_random = request.against.lower() == "random"
    given = GivenStrategy() if is_random else files.read_strategy(Path(request.against), tree)
    movers = dict.fromkeys(each.seat for each in tree.sets)
    free = [seat for seat in movers if seat not in given.seats]
    if request.seat is None and not free and not request.safe:
        return opponents.evaluate(tree, given.strategy, given.decimal_places)
    seat = _seat(tree, request.seat) if request.seat is not None else next(iter(free), 0)
    if not is_random and (missing := [tree.seats[each] for each in free if each != seat]):
        raise UserError(
            f"{request.against} has no strategy for {missing[0]}; "
            f"give it one, or add the line '{missing[0]}: random'"
        )
    return opponents.respond(
        tree, seat, given.strategy, safely=request.safe, decimal_places=given.decimal_places
    )


def _seat(tree: Tree, text: str) -> int:
    seat = tree.seat_named(text)
    if seat is None:
        raise UserError(f"no player is named {quoted(text)}; try {', '.join(tree.seats)}")
    return seat


def _search(solution: Solution, request: Request) -> Visit | None:
    """Textbook alpha-beta, where it applies and takes only a moment."""
    tree = solution.tree
    if tree.is_duel and solution.method in ("backward-induction", "alpha-beta"):
        with contextlib.suppress(TooLarge):
            return alpha_beta(tree, from_right=request.from_right, most_visits=_MAX_VISITS)
    return None


def _strategy(solution: Solution, out: Path) -> str:
    named = files.named_strategy(solution.tree, solution.found_strategy)
    if out.suffix.lower() == ".json":
        return json.dumps(named, indent=2, ensure_ascii=False) + "\n"
    return files.strategy_as_yaml(named)
