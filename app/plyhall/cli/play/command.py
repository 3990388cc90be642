"""The flags of `play`, `join` and `watch`. `run_play` does the rest."""

from typing import Annotated

import typer

from plyhall.cli.common.options import As, Ascii, Plain, Position, Server, Token, table_id


def play(
    game: Annotated[
        str | None, typer.Argument(help="Such as chess, or a game's file. [default: list them]")
    ] = None,
    opponents: Annotated[
        list[str] | None,
        typer.Option(
            "--vs",
            metavar="PLAYER",
            help="ai, ai:level=1 to 8, ai:elo=1300, random, user:NAME, uci:COMMAND, gtp:COMMAND, "
            "cmd:COMMAND or py:FILE. Repeat it for more seats. [default: the AI, in an even game]",
        ),
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option(
            metavar="first|second|random|N",
            help="Your seat. [default: first, or random against a person]",
        ),
    ] = None,
    clock: Annotated[
        str | None,
        typer.Option(
            metavar="5+3",
            help="Minutes + seconds, 30s/move, days a move (3d), byo-yomi (10+5x30), "
            "Canadian overtime (10+25/5m) or a delay (5d3).",
        ),
    ] = None,
    position: Position = None,
    invite: Annotated[
        bool,
        typer.Option("--invite", help="Open a private table, and print the command that joins it."),
    ] = False,
    seek: Annotated[
        bool, typer.Option("--seek", help="Play whoever wants the same game and clock.")
    ] = False,
    rated: Annotated[
        bool | None,
        typer.Option(
            "--rated/--casual", help="[default: rated only with --seek or --vs user:NAME]"
        ),
    ] = None,
    new: Annotated[
        bool,
        typer.Option("--new", help="Start a new game, and leave your unfinished one as it is."),
    ] = False,
    plain: Plain = False,
    ascii_only: Ascii = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Play a game, against the AI unless you say otherwise.

    Example: plyhall play chess --vs ai:elo=1300 --seat second --clock 5+3
    """
    from plyhall.cli.common.ai_trial import refuse_unplayable
    from plyhall.cli.play import run_play
    from plyhall.cli.play.table_plan import plan_table
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import user_games
    from plyhall_games.catalog import load_game

    options = ClientOptions(server, name, token)
    if game is None:
        run_play.list_games(options)
        return
    is_file = user_games.is_path(game)
    game, options = private_servers.for_game(game, options)
    plan = plan_table(
        game, opponents or [], seat, clock, position, invite=invite, seek=seek, rated=rated
    )
    if is_file and plan.seats_ai(len(load_game(game).facts.seats)):
        refuse_unplayable(game)
    is_bare = not any([opponents, seat, clock, position, invite, seek, new, rated is not None])
    run_play.play(options, plan, plain, ascii_only, may_resume=is_bare)


def join(
    code: Annotated[
        str,
        typer.Argument(
            metavar="CODE", help="The table's id, as an invitation or `games` gives it."
        ),
    ],
    opponents: Annotated[
        list[str] | None,
        typer.Option(
            "--vs", metavar="PLAYER", help="Your own program, if the game was against one."
        ),
    ] = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Take an offered seat, or go back to a game.

    Example: plyhall join 7kq2m9xw4ahd --server club.example
    """
    from plyhall.cli.play import run_play
    from plyhall.cli.play.table_plan import plan_join
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions

    table = table_id(code)
    options = private_servers.for_table(table, ClientOptions(server, name, token))
    run_play.play(options, plan_join(table, opponents or []), plain, ascii_only)


def watch(
    table: Annotated[
        str | None,
        typer.Argument(help="A table's id, or a game's file. [default: the most active table]"),
    ] = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Watch a game, and see the AI think.

    Example: plyhall watch
    """
    from plyhall.cli.play import run_play
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import user_games

    options = ClientOptions(server, name, token)
    if table and user_games.is_path(table):
        _, options = private_servers.for_game(table, options)
        table = None
    elif table:
        table = table_id(table)
        options = private_servers.for_table(table, options)
    run_play.watch(options, table, plain, ascii_only)
