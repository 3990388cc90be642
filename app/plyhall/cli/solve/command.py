"""The flags of `plyhall solve`, which needs no server."""

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.options import Ascii, Json, Moves, Position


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
            help="A name, a .py, .efg, .yaml or .json file, or a tree such as '[[3,8],[2,?]]'.",
        ),
    ],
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
        bool, typer.Option("--explain", help="Draw the tree, with values and what was pruned.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the picture (.svg) or strategy (.yaml, .json)."),
    ] = None,
    ascii_only: Ascii = False,
    as_json: Json = False,
) -> None:
    """Solve a small game exactly, and show why.

    Example: plyhall solve '[[3,12,8],[2,4,6],[14,5,2]]' --explain
    """
    from plyhall.cli.solve.run_solver import SolveOptions, run

    run(
        SolveOptions(
            game=game,
            position=position,
            moves=moves,
            first_mover=int(root is Root.MIN),
            from_right=order is Order.RIGHT_TO_LEFT,
            against=against,
            seat=seat,
            safe=safe,
            exploitability=exploitability,
            explain=explain,
            out=out,
            ascii_only=ascii_only,
            as_json=as_json,
        )
    )
