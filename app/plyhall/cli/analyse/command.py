"""The flags of `analyse` and `perft`, which need no server."""

import signal
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.options import GameName, Json, Moves, Position, TableMegabytes, seconds
from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game
from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES, MAX_MULTI_PV, Job, SearchLimits
from plyhall_protocol.types import MAX_THREADS

_DEFAULT_COMPARE_SECONDS = 10


class EvaluatorName(StrEnum):
    FULL = "full"
    MATERIAL = "material"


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
    lines: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_MULTI_PV, metavar="N", help="Show the N best moves."),
    ] = None,
    table_mb: TableMegabytes = DEFAULT_TABLE_MEGABYTES,
    threads: Annotated[
        int, typer.Option(min=1, max=MAX_THREADS, help="Search on this many cores.")
    ] = 1,
    compare: Annotated[
        bool,
        typer.Option(
            "--compare",
            help="Count what each idea of the search saves. --time [10] then limits each one.",
        ),
    ] = False,
    evaluator: Annotated[
        EvaluatorName,
        typer.Option("--eval", case_sensitive=False, help="material counts 9, 5, 3, 3 and 1."),
    ] = EvaluatorName.FULL,
    no_quiescence: Annotated[
        bool, typer.Option("--no-quiescence", help="Judge a position even amid an exchange.")
    ] = False,
    board: Annotated[
        str | None, typer.Option(metavar="CARDS", help="Solve this river of hold'em.")
    ] = None,
    ranges: Annotated[
        list[str] | None,
        typer.Option("--range", metavar="HANDS", help="Twice, the first to act first: TT+,AKs."),
    ] = None,
    pot: Annotated[int, typer.Option(min=1, max=10**9, help="That river's pot.")] = 100,
    stack: Annotated[int, typer.Option(min=1, max=10**9, help="The chips each has left.")] = 400,
    bets: Annotated[
        str, typer.Option(metavar="PERCENTS", help="Its sizes of bet, beside all-in.")
    ] = "33,67,100",
    as_json: Json = False,
) -> None:
    """Have the AI think aloud about a position. Ctrl-C takes its best so far.

    Example: plyhall analyse chess --moves "e4 e5" --time 2
    """
    from plyhall.cli.analyse import ablation_table, run_analysis
    from plyhall.runtime import user_games
    from plyhall_ai.teaching.ablation import AblationSettings

    if positions and (position is not None or moves or compare):
        raise UserError("--positions cannot go with --position, --moves or --compare")
    default_time = _DEFAULT_COMPARE_SECONDS if compare else None if depth or nodes else 1
    limits = SearchLimits(seconds=time or default_time, depth=depth, nodes=nodes)
    spec = user_games.game_spec(game)
    played = tuple(load_game(spec).split_moves(moves))
    job = Job(spec, position, played, limits, threads=threads, multi_pv=lines)
    settings = AblationSettings(table_mb, evaluator is EvaluatorName.MATERIAL, not no_quiescence)
    if lines and (compare or not settings.are_usual):
        raise UserError("--lines cannot go with --compare, --eval material or --no-quiescence")
    if board is not None or ranges:
        from plyhall.cli.analyse.river import RiverFlags, analyse_river

        if not as_betting_game(load_game(spec)) or positions or position or compare or lines:
            raise UserError("--board and --range are for holdem, with --moves and no position")
        analyse_river(job, RiverFlags(board or "", ranges or [], pot, stack, bets), as_json=as_json)
    elif compare:
        ablation_table.compare(job, settings, as_json=as_json)
    elif positions:
        raise typer.Exit(run_analysis.analyse_file(job, positions, settings, as_json=as_json))
    else:
        run_analysis.analyse_one(job, settings, as_json=as_json)


def perft(
    game: GameName,
    depth: Annotated[int, typer.Argument(min=0, max=42, help="The length of the paths.")],
    position: Position = None,
    moves: Moves = "",
) -> None:
    """Count move paths, for each first move and then in all.

    Example: plyhall perft chess 5
    """
    from plyhall.runtime.user_games import game_spec
    from plyhall_games.checks.perft import perft_by_move

    rules = load_game(game_spec(game))
    state = state_after(rules, position, rules.split_moves(moves))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Compiled code would not notice Python's own.
    counts = perft_by_move(rules, state, depth) if depth else {}
    for move, count in counts.items():
        print(f"{move}: {count}")
    print(sum(counts.values()) if depth else 1)
