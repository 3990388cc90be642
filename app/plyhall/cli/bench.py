"""The `bench` command, which needs no server."""

import signal
from typing import Annotated

import typer

from plyhall.cli.common.options import Json
from plyhall.runtime.output import print_json
from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import JobFailed
from plyhall_protocol.text import printable


def bench(
    game: Annotated[
        str | None,
        typer.Argument(help="Such as chess. [default: each built-in game that hides nothing]"),
    ] = None,
    as_json: Json = False,
) -> None:
    """Search fixed positions, and print the node count and speed.

    The node count is the same on every machine, and changes only when the search does.

    Example: plyhall bench chess
    """
    from plyhall.runtime.user_games import game_spec
    from plyhall_ai.core.simd import simd_name_in_use
    from plyhall_ai.engine.bench import run_bench
    from plyhall_ai.games.registry import GAME_AIS

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Compiled code would not notice Python's own.
    for spec in [game_spec(game)] if game else GAME_AIS:
        if load_game(spec).facts.hidden_information:
            raise UserError(f"{spec} has hidden information, and so no bench; try plyhall analyse")
        try:
            simd = simd_name_in_use()
            nodes, seconds = run_bench(spec)
        except JobFailed as failure:
            raise UserError(str(failure)) from None
        if as_json:
            print_json({"game": spec, "nodes": nodes, "seconds": round(seconds, 6), "simd": simd})
        else:
            speed = f"{seconds:7.3f} s {nodes / seconds:12,.0f} nodes a second ({simd})"
            print(f"{printable(spec):16} {nodes:11,} nodes {speed}", flush=True)
