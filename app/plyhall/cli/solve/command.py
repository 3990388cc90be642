"""The `plyhall solve` command, which needs no server."""

import gc
import math
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.options import Ascii, Json, Moves, Position
from plyhall_clients.errors import UserError


class Root(StrEnum):
    MAX = "max"
    MIN = "min"


class Order(StrEnum):
    LEFT_TO_RIGHT = "left-to-right"
    RIGHT_TO_LEFT = "right-to-left"


def _positive(value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value > 0):
        raise typer.BadParameter("give a number above 0, such as 0.001")
    return value


def solve(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            help="A name, a file (.py, .efg, .yaml, .json, .nfg, .csv), "
            "or a tree such as '[[3,8],[2,?]]'.",
        ),
    ],
    strategic: Annotated[
        bool,
        typer.Option(
            "--matrix",
            help="GAME is a payoff matrix: all choose at once. A tree is converted to one.",
        ),
    ] = False,
    moves: Moves = "",
    position: Position = None,
    root: Annotated[
        Root, typer.Option(case_sensitive=False, help="Who moves first in a typed tree.")
    ] = Root.MAX,
    order: Annotated[
        Order, typer.Option(case_sensitive=False, help="How moves are read, and so ties broken.")
    ] = Order.LEFT_TO_RIGHT,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="random|FILE",
            help="Find the best response to this. A file with every player's strategy is checked.",
        ),
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="PLAYER", help="Who responds: a name, first, second or N."),
    ] = None,
    safe: Annotated[
        bool, typer.Option("--safe", help="Respond only with moves that minimax finds best.")
    ] = False,
    exploitability: Annotated[
        float | None,
        typer.Option(
            metavar="E", callback=_positive, help="With hidden information, run CFR+ down to this."
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Draw the tree with its values, or the matrix.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the picture (.svg), strategy (.yaml, .json) or matrix (.nfg, .csv).",
        ),
    ] = None,
    ascii_only: Ascii = False,
    as_json: Json = False,
) -> None:
    """Solve a small game exactly, and show why.

    Example: plyhall solve '[[3,12,8],[2,4,6],[14,5,2]]' --explain

    Example: plyhall solve --matrix '[[(3,3),(0,5)],[(5,0),(1,1)]]' --explain
    """
    from plyhall.cli.solve import diagram, load_matrix, run_solver
    from plyhall.cli.solve.load_tree import tree_to_solve
    from plyhall_ai.solving import methods
    from plyhall_games.matrices.conversion import as_tree

    if against is None and (seat is not None or safe):
        raise UserError("--seat and --safe choose a best response, so they need --against")
    if against is not None and exploitability is not None:
        raise UserError("--exploitability is for an equilibrium, so it cannot go with --against")
    if out:
        run_solver.check_out(out, [game, against])
    first_mover, from_right = int(root is Root.MIN), order is Order.RIGHT_TO_LEFT
    sys.set_int_max_str_digits(0)  # A long run of chance gives fractions of many digits.
    matrix = load_matrix.written_matrix(game, is_asked_for=strategic)
    if matrix and (moves or position or first_mover or from_right):
        raise UserError("--moves, --position, --root and --order are for a tree, not a matrix")
    if (matrix or strategic) and exploitability is not None:
        raise UserError("--exploitability is for a tree; a matrix's regret is always shown")
    gc.disable()  # A tree has no cycles, and looking for them takes longer the larger it grows.
    try:
        tree = as_tree(matrix) if matrix else tree_to_solve(game, position, moves, first_mover)
        if strategic and not matrix:
            tree = as_tree(matrix := load_matrix.strategic_form(tree))
        if out and run_solver.is_matrix_file(out):
            run_solver.write_matrix(matrix or load_matrix.strategic_form(tree), out)
        if matrix and against is None:
            from plyhall.cli.solve.run_matrix import solve_and_show

            solve_and_show(matrix, out=out, explain=explain, as_json=as_json)
            return
        if explain or run_solver.is_picture(out):
            diagram.require_drawable(tree)
        if against is None:
            solution = methods.solve(tree, from_right=from_right, target=exploitability)
        else:
            solution = run_solver.solve_against(tree, against, seat, safe=safe)
        run_solver.show(
            solution,
            out=out,
            from_right=from_right,
            explain=explain,
            ascii_only=ascii_only,
            as_json=as_json,
        )
    finally:
        gc.enable()
