"""The flags of `replay`, `review` and `export`."""

import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.options import (
    As,
    Ascii,
    GameFilter,
    Json,
    Plain,
    PlayerFilter,
    Rules,
    Server,
    Token,
    is_interactive,
    seconds,
    table_id,
)
from plyhall_clients.errors import UserError
from plyhall_games.records.record import Record
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.requests import GetRecords
from plyhall_protocol.text import is_name

FirstGame = Annotated[int, typer.Option("--from", min=1, help="Begin at this game.")]


def replay(
    file: Annotated[
        Path, typer.Argument(help="A PGN, PDN, SGF, .mat, PHH, EPD or JSON Lines file.")
    ],
    first: FirstGame = 1,
    game_files: Rules = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    as_json: Json = False,
) -> None:
    """Step through recorded games.

    Example: plyhall replay games.pgn
    """
    from plyhall.cli.records import run_replay
    from plyhall.cli.records.record_reader import RecordReader
    from plyhall.runtime import user_games

    user_games.register_for_records(game_files or [])
    reader = RecordReader(file, first)
    if as_json:
        run_replay.print_summaries(reader)
    elif plain or not is_interactive():
        run_replay.print_games(reader, pause=is_interactive())
    else:
        from plyhall.cli.records.run_review import Output, review_file
        from plyhall.embedded.connecting import ClientOptions
        from plyhall.runtime import event_loop

        output = Output(full_screen=True, ascii_only=ascii_only)
        event_loop.run(review_file(reader, None, ClientOptions(), output))
    raise typer.Exit(2 if reader.faults else 0)


def review(
    games: Annotated[
        str, typer.Argument(metavar="FILE|TABLE", help="A file of games, or a finished table's id.")
    ],
    time: Annotated[
        float | None,
        typer.Option(
            metavar="S", callback=seconds, help="Seconds for each position. [default: 0.2]"
        ),
    ] = None,
    nodes: Annotated[
        int | None,
        typer.Option(min=1, max=10**15, help="Nodes for each position, which makes it repeatable."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the annotated games: .pgn, .pdn, .sgf or .jsonl."),
    ] = None,
    first: FirstGame = 1,
    game_files: Rules = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Find the mistakes in finished games, and try again.

    Example: plyhall review games.pgn --out annotated.pgn
    """
    from plyhall.cli.records import run_review
    from plyhall.cli.records.record_reader import RecordReader
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop, user_games
    from plyhall.runtime.output import check_output
    from plyhall_protocol.jobs.job import SearchLimits

    if time and nodes:
        raise UserError("give either --time or --nodes")
    if out:
        check_output("--out", out, [games])
    limits = SearchLimits(seconds=time, nodes=nodes) if time or nodes else None
    is_report = as_json or out is not None
    output = run_review.Output(
        full_screen=is_interactive() and not (plain or is_report),
        ascii_only=ascii_only,
        takes_commands=plain and not is_report,
        as_json=as_json,
        file=out,
    )
    options = ClientOptions(server, name, token)
    if games.strip().isalnum() and not Path(games).exists():
        table = table_id(games)
        options = private_servers.for_table(table, options)
        event_loop.run(run_review.review_table(table, limits, options, output))
        return
    user_games.register_for_records(game_files or [])
    reader = RecordReader(Path(games), first)
    event_loop.run(run_review.review_file(reader, limits, options, output))
    raise typer.Exit(2 if reader.faults else 0)


def export(
    tables: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TABLE", help="A table's id. [default: every finished game that you may see]"
        ),
    ] = None,
    match: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Only this match: NAME or OWNER/NAME.", allow_from_autoenv=False
        ),
    ] = None,
    game: GameFilter = None,
    player: PlayerFilter = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here. [default: standard output]")
    ] = None,
    record_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="pgn|pdn|sgf|mat|phhs|jsonl",
            help="[default: by the suffix of --out, or by the game]",
            allow_from_autoenv=False,  # PLYHALL_FORMAT is a match's.
        ),
    ] = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Write games as PGN, PDN, SGF, .mat, PHH or JSON Lines.

    Example: plyhall export --game chess --out games.pgn
    """
    from plyhall.cli.common.export_file import format_for, write_records
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop
    from plyhall.runtime.output import check_output
    from plyhall_clients.net.records import fetch_records
    from plyhall_games.record_formats import format_named

    if tables and (match or game or player):
        raise UserError("give either tables, or --match, --game and --player")
    tables = list(map(table_id, tables or ()))
    game, options = private_servers.for_filter(game, ClientOptions(server, name, token))
    if tables:
        options = private_servers.for_table(tables[0], options)
    chosen = format_for(out, record_format, game and game.lower())
    if not (tables or match):
        # Any game may come, so a format for one game also filters by it.
        chosen = chosen or format_named("jsonl")
        game = game or (chosen.game if chosen else None)
    if out:
        check_output("--out", out)
    queries = [GetRecords(table=table) for table in tables]
    # An entrant's name, unlike a user's, may hold any letter.
    entrant = player if match and player and not is_name(player) else None
    by_player = GetRecords(
        match=match, game=game, player=None if entrant else player, entrant=entrant
    )
    queries = queries or [by_player]

    async def run() -> int:
        async with options.connection(may_visit=True) as connection:
            if entrant:
                connection.require(Feature.MATCH_CONTROL, "the games of one entrant")

            async def records() -> AsyncIterator[Record]:
                for query in queries:
                    async for record in fetch_records(connection, query):
                        yield record

            return await write_records(records(), out, chosen)

    count = event_loop.run(run())
    print(f"Exported {count} game{'s' * (count != 1)}.", file=sys.stderr)
