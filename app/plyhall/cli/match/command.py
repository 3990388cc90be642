"""The flags of `match`. `match_plan` turns them into a match, and `run_match` runs it."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from plyhall.cli.common.options import (
    SANDBOX_MEGABYTES,
    As,
    Json,
    Rules,
    Sandboxed,
    SandboxMegabytes,
    Server,
    Token,
    seconds,
    seconds_or_zero,
)
from plyhall_clients.errors import UserError
from plyhall_protocol.client.matches import MAX_GAMES, MAX_OPENING_PLIES


def match(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Such as chess, or a game's file.")
    ] = None,
    entrants: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            help="ai, ai:level=3, ai:elo=1300, random, uci:COMMAND, gtp:COMMAND, cmd:COMMAND, "
            "py:FILE, user:NAME or a folder of submissions.",
        ),
    ] = None,
    players: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="More players, one on each line; or a folder."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_GAMES, help="For each pairing. [default: 10 for two players]"),
    ] = None,
    pairing: Annotated[
        Literal["round-robin", "gauntlet", "swiss"],
        typer.Option("--format", help="In a gauntlet, the first player meets the rest."),
    ] = "round-robin",
    rounds: Annotated[int | None, typer.Option(min=1, max=100, help="Of a Swiss.")] = None,
    movetime: Annotated[
        float | None, typer.Option(metavar="S", callback=seconds, help="Seconds for each move.")
    ] = None,
    tc: Annotated[
        str | None,
        typer.Option(
            metavar="10+0.1", help="A clock, in seconds + seconds, or as 40/60, 10+3x1 or 10d1."
        ),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, max=1000, help="For each search.")] = None,
    nodes: Annotated[int | None, typer.Option(min=1, max=10**15, help="For each search.")] = None,
    margin: Annotated[
        float | None,
        typer.Option(
            metavar="S",
            callback=seconds_or_zero,
            help="How far time may be overrun. [default: 0.25 with --movetime, 0 with --tc]",
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="S", callback=seconds, help="For a move, without a clock.")
    ] = 60,
    book: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Openings: a file of games, or of positions."),
    ] = None,
    book_plies: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_OPENING_PLIES, help="Take this much of each game in the book."),
    ] = None,
    no_book: Annotated[
        bool, typer.Option("--no-book", help="Begin every game at the start, not at random.")
    ] = False,
    adjudicate: Annotated[
        bool, typer.Option("--adjudicate", help="End games whose result both players agree on.")
    ] = False,
    adjudicate_win: Annotated[
        str | None,
        typer.Option(metavar="SCORE[,PLIES]", help="Give a win at this lead, held for so long."),
    ] = None,
    adjudicate_draw: Annotated[
        str | None,
        typer.Option(
            metavar="SCORE[,PLIES[,FROM]]", help="Give a draw within this score, from this ply."
        ),
    ] = None,
    max_plies: Annotated[
        int | None, typer.Option(min=1, max=10**6, help="Call a game this long a draw.")
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="0,5", help="Play until the first player's Elo is nearer one bound."),
    ] = None,
    concurrency: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, help="Games at once. [default: what the cores allow]"),
    ] = None,
    wait: Annotated[
        float,
        typer.Option(metavar="S", callback=seconds_or_zero, help="Before an absent user forfeits."),
    ] = 60,
    sandbox: Sandboxed = False,
    sandbox_megabytes: SandboxMegabytes = SANDBOX_MEGABYTES,
    forfeit_broken: Annotated[
        bool,
        typer.Option("--forfeit-broken", help="Keep players that cannot be run, with no points."),
    ] = False,
    rated: Annotated[bool, typer.Option("--rated", help="Count in the lobby's ratings.")] = False,
    mirror_dice: Annotated[
        bool,
        typer.Option(
            "--mirror-dice", help="Repeat the rolls with seats swapped. For trusted players only."
        ),
    ] = False,
    fresh_deals: Annotated[
        bool,
        typer.Option("--fresh-deals", help="In hold'em, do not play each deal from every seat."),
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**53 - 1, help="Never decides the dice. [default: from the name]"),
    ] = None,
    match_name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The same name resumes a match.")
    ] = None,
    report: Annotated[
        bool,
        typer.Option(
            "--report",
            help="Report on the match of that --name, and play nothing.",
            allow_from_autoenv=False,
        ),
    ] = False,
    end: Annotated[
        bool,
        typer.Option(
            "--end",
            help="End the match of that --name early, and report on it.",
            allow_from_autoenv=False,
        ),
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the games, as the suffix says.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the standings.")] = None,
    hand_back: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each player's games and log.")
    ] = None,
    as_json: Json = False,
    game_files: Rules = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Play programs against each other, and measure their Elo.

    Example: plyhall match chess ai uci:stockfish --games 100 --tc 10+0.1 --name trial
    """
    from plyhall.cli.common.ai_trial import refuse_unplayable
    from plyhall.cli.match.adjudication import AdjudicationFlags
    from plyhall.cli.match.match_plan import MatchFlags, plan_match
    from plyhall.cli.match.outputs import Outputs
    from plyhall.cli.match.run_match import RunFlags, report_match, run_match
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop, user_games

    outputs = Outputs(out, csv, hand_back, as_json)
    outputs.check(book, players)
    user_games.load_for_client(game_files or [])
    options = ClientOptions(server, name, token)
    is_file = bool(game and user_games.is_path(game))
    if game:
        game, options = private_servers.for_game(game, options)
    if report or end:
        if not match_name:
            raise UserError("say which match with --name")
        event_loop.run(report_match(match_name, options, outputs, end=end))
        return
    if not game:
        raise UserError("name a game and its players, as in: plyhall match chess ai random")
    flags = MatchFlags(
        game=game,
        players=entrants or [],
        roster=players,
        games=games,
        format=pairing,
        rounds=rounds,
        movetime=movetime,
        tc=tc,
        depth=depth,
        nodes=nodes,
        margin=margin,
        timeout=timeout,
        book=book,
        book_plies=book_plies,
        no_book=no_book,
        adjudicate=AdjudicationFlags(adjudicate, adjudicate_win, adjudicate_draw),
        max_plies=max_plies,
        sprt=sprt,
        rated=rated,
        mirror_dice=mirror_dice,
        fresh_deals=fresh_deals,
        seed=seed,
        name=match_name,
    )
    run_flags = RunFlags(
        concurrency=concurrency,
        wait=wait,
        sandbox_megabytes=sandbox_megabytes if sandbox else None,
        forfeit_broken=forfeit_broken,
    )
    plan = plan_match(flags)
    if is_file and any(each.kind == "ai" for each in plan.players):
        refuse_unplayable(game)
    raise typer.Exit(event_loop.run(run_match(plan, options, outputs, run_flags)))
