"""`analyse` and `perft`, which need no server."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from plyhall.commands.options import GameName, Json, Moves, Position, seconds
from plyhall_clients.errors import UserError
from plyhall_games.game import state_after
from plyhall_games.registry import load_game
from plyhall_protocol.jobs import DEFAULT_TABLE_MEGABYTES, Job, Limits


def analyse(
    game: GameName,
    position: Position = None,
    positions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="One position on each line. An EPD suite is scored."),
    ] = None,
    moves: Moves = "",
    time: Annotated[
        float | None,
        typer.Option(metavar="S", callback=seconds, help="Seconds a position. [default: 1]"),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, max=100, help="Stop at this depth.")] = None,
    nodes: Annotated[
        int | None, typer.Option(min=1, max=10**15, help="Stop after this many nodes.")
    ] = None,
    table_mb: Annotated[
        int, typer.Option(min=1, max=65_536, help="The transposition table's size.")
    ] = DEFAULT_TABLE_MEGABYTES,
    as_json: Json = False,
) -> None:
    """Have the AI think aloud about a position. Ctrl-C takes its best so far.

    Example: plyhall analyse chess --moves "e4 e5" --time 2
    """
    from plyhall import analysing

    if positions and (position is not None or moves):
        raise UserError("--positions cannot go with --position or --moves")
    limits = Limits(seconds=time or (None if depth or nodes else 1), depth=depth, nodes=nodes)
    job = Job(game, position, tuple(moves.split()), limits)
    if positions:
        raise typer.Exit(analysing.analyse_file(job, positions, table_mb, as_json=as_json))
    analysing.analyse_one(job, table_mb, as_json=as_json)


def perft(
    game: GameName,
    depth: Annotated[int, typer.Argument(min=0, max=42, help="The length of the paths.")],
    position: Position = None,
    moves: Moves = "",
) -> None:
    """Count move paths, for each first move and then in all.

    Example: plyhall perft chess 5
    """
    from plyhall_games.perft import perft_by_move

    rules = load_game(game)
    state = state_after(rules, position, moves.split())
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Compiled code would not notice Python's own.
    counts = perft_by_move(rules, state, depth) if depth else {}
    for move, count in counts.items():
        print(f"{move}: {count}")
    print(sum(counts.values()) if depth else 1)
