"""The organiser's commands of `plyhall tournament`."""

from __future__ import annotations

import shlex
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from plyhall.cli.common.account_requests import check_fields, page_to_share
from plyhall.cli.common.options import As, Server, Token, seconds, seconds_or_zero
from plyhall.cli.tournament.common import Cancel, Event, act, with_tournament
from plyhall.cli.tournament.start_time import parse_start
from plyhall_clients.errors import UserError
from plyhall_protocol.client import replies
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.client.tournaments import MAX_ROUNDS, Format
from plyhall_protocol.types import FULL_STRENGTH

if TYPE_CHECKING:
    from plyhall_clients.net.remote_tournament import RemoteTournament

GameNumber = Annotated[
    int,
    typer.Argument(metavar="NUMBER", min=1, max=2**31 - 1, help="Its number, as `show` lists it."),
]
Player = Annotated[str, typer.Argument(metavar="PLAYER")]
Rounds = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_ROUNDS, help="How many rounds a Swiss or a round robin has."),
]
Pause = Annotated[
    float | None,
    typer.Option(
        metavar="S",
        callback=seconds_or_zero,
        help="The seconds between rounds (at first 30), or between a player's arena games (3).",
    ),
]
Starts = Annotated[
    str | None, typer.Option(metavar="TIME", help="Start at 19:30, '2027-03-05 19:30', or in 10m.")
]


def create(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Any game that the server offers.")],
    event: Annotated[
        str,
        typer.Option("--name", metavar="NAME", help="The tournament's.", allow_from_autoenv=False),
    ],
    event_format: Annotated[
        Format,
        typer.Option(
            "--format", case_sensitive=False, help="How to pair.", allow_from_autoenv=False
        ),
    ] = "swiss",
    rounds: Rounds = None,
    minutes: Annotated[
        float | None,
        typer.Option(metavar="N", help="How long an arena lasts. [default: for ever, as a ladder]"),
    ] = None,
    clock: Annotated[
        str,
        typer.Option(metavar="5+3", help="Minutes + seconds, such as 5+3, or any clock of play."),
    ] = "none",
    pause: Pause = None,
    manual: Annotated[bool, typer.Option("--manual", help="Each round waits for `start`.")] = False,
    starts: Starts = None,
    rated: Annotated[bool, typer.Option("--rated", help="The games count for ratings.")] = False,
    bye_level: Annotated[
        int | None,
        typer.Option(
            min=1, max=FULL_STRENGTH, help="Whoever has a bye plays the AI at this level."
        ),
    ] = None,
    half_point_byes: Annotated[
        int, typer.Option(min=0, max=MAX_ROUNDS, help="How many requested byes score a half.")
    ] = 1,
    over_the_board: Annotated[
        bool, typer.Option("--over-the-board", help="Every game is played on a real board.")
    ] = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Open a tournament for entries, as an organiser.

    Example: plyhall tournament create chess --name friday --rounds 5 --clock 5+3
    """
    from plyhall.runtime.output import print_qr_code
    from plyhall.runtime.user_games import is_path
    from plyhall_clients.display import tournament_report
    from plyhall_clients.display.clock_parser import parse_clock
    from plyhall_clients.net.remote_table import require_clock
    from plyhall_clients.text_ui.printing import print_lines

    if is_path(game):
        raise UserError(f"offer it with `plyhall serve --game {game}`, and give its name here")
    if minutes is not None and not 0 < minutes <= messages.MAX_MINUTES:
        raise UserError(f"--minutes is above 0, and at most {messages.MAX_MINUTES}")
    settings = messages.TournamentSettings(
        game=game,
        format=event_format,
        rounds=rounds,
        minutes=minutes,
        clock=parse_clock(clock, "m"),
        pause=pause,
        manual=manual,
        starts=parse_start(starts, datetime.now()) if starts else None,
        rated=rated,
        bye_level=bye_level,
        half_point_byes=half_point_byes,
        over_the_board=over_the_board,
    )
    check_fields(request := messages.CreateTournament(name=event, settings=settings))

    async def open_for_entries(tournament: RemoteTournament) -> None:
        connection = tournament.connection
        require_clock(connection, settings.clock)
        await connection.request(request, replies.Done)
        info, address = (await tournament.report()).info, server or connection.welcome.address
        link = f"{page_to_share(connection)}#/tournament/{quote(info.name, safe='')}"
        where = f" --server {shlex.quote(address)}" if address else ""
        print_lines(
            f"{info.name}: {tournament_report.terms_text(info)}",
            tournament_report.progress_text(info),
            f"Join in a browser at {link}",
            f"or in a terminal with: plyhall tournament join {shlex.quote(info.name)}{where}",
        )
        if connection.welcome.web_url and sys.stdout.isatty():
            print_qr_code(link, sys.stdout)

    with_tournament(event, (server, name, token), open_for_entries)


def start(event: Event, server: Server = None, name: As = None, token: Token = None) -> None:
    """Start the tournament, or its next round. It prints the pairings.

    Example: plyhall tournament start friday
    """
    from plyhall_clients.display import tournament_report
    from plyhall_clients.text_ui.printing import print_lines

    async def pair(tournament: RemoteTournament) -> messages.TournamentReport:
        await tournament.act(messages.StartRound)
        return await tournament.report(top=0)

    report = with_tournament(event, (server, name, token), pair)
    games = tournament_report.game_lines(report.games) if report.games else []
    print_lines(tournament_report.progress_text(report.info), *games)


def schedule(
    event: Event,
    starts: Starts = None,
    rounds: Rounds = None,
    pause: Pause = None,
    manual: Annotated[
        bool | None,
        typer.Option("--manual/--automatic", help="Rounds wait for `start`, or follow the pause."),
    ] = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Change the start time, the rounds or the pause. `--starts none` waits for `start`.

    Example: plyhall tournament schedule friday --starts 19:30 --pause 120
    """
    if (starts, rounds, pause, manual) == (None,) * 4:
        raise UserError("give --starts, --rounds, --pause, --manual or --automatic")
    moment = (
        None if starts is None else 0 if starts == "none" else parse_start(starts, datetime.now())
    )
    fields = {"starts": moment, "rounds": rounds, "pause": pause, "manual": manual}
    act(event, (server, name, token), messages.Reschedule, "The schedule is changed.", **fields)


def add(
    event: Event,
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER", help="A name, ai:level=3 or ai:elo=1300.")
    ],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Enter other players or the AI, or bring someone back.

    Example: plyhall tournament add friday anna ai:level=3
    """
    from plyhall_clients.text_ui.printing import print_lines

    async def enter(tournament: RemoteTournament) -> None:
        for player in players:
            check_fields(messages.JoinTournament(tournament=event, player=player))
            await tournament.act(messages.JoinTournament, player=player)
            print_lines(f"{player} is entered.")

    with_tournament(event, (server, name, token), enter)


def result(
    event: Event,
    number: GameNumber,
    outcome: Annotated[
        list[str] | None,
        typer.Argument(metavar="RESULT", help="1-0, 0-1, draw, or the names from first to last."),
    ] = None,
    absent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER", help="Loses by forfeit; repeatable.", allow_from_autoenv=False
        ),
    ] = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """End a game, or enter or correct its result.

    Example: plyhall tournament result friday 7 0-1
    """
    from plyhall_clients.display.result_parser import parse_result, seat_named
    from plyhall_clients.display.tournament_report import game_lines
    from plyhall_clients.text_ui.printing import print_lines

    if not (outcome or absent):
        raise UserError("give a result such as 1-0, or --absent PLAYER for a forfeit")

    async def set_result(tournament: RemoteTournament) -> messages.TournamentGame:
        async def find() -> messages.TournamentGame:
            games = (await tournament.report(top=0, after=number - 1)).games
            if not games or games[0].number != number:
                raise UserError(f"{event} has no game {number}; `tournament show` lists them")
            return games[0]

        players = (await find()).players
        scores = parse_result(outcome or (), players)
        seats = tuple({seat_named(each, players) for each in absent or ()})
        await tournament.act(messages.SetResult, number=number, scores=scores, absent=seats)
        return await find()

    print_lines(*game_lines((with_tournament(event, (server, name, token), set_result),)))


def over_the_board(
    event: Event, number: GameNumber, server: Server = None, name: As = None, token: Token = None
) -> None:
    """Have one game played on a real board. It then waits for `result`.

    Example: plyhall tournament over-the-board friday 7
    """
    done = f"Game {number} waits for its result."
    act(event, (server, name, token), messages.PlayOverTheBoard, done, number=number)


def add_time(
    event: Event,
    amount: Annotated[float, typer.Argument(metavar="SECONDS", callback=seconds)],
    number: Annotated[
        int | None,
        typer.Argument(metavar="NUMBER", min=1, max=2**31 - 1, help="[default: the arena itself]"),
    ] = None,
    player: Annotated[
        str | None, typer.Argument(metavar="PLAYER", help="[default: every player of the game]")
    ] = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Add time to a game's clocks, or to the length of an arena.

    Example: plyhall tournament add-time friday 120 7 anna
    """
    fields = {"seconds": amount, "number": number, "player": player}
    act(event, (server, name, token), messages.AddTime, f"Added {amount:g} s.", **fields)


def forbid(
    event: Event,
    one: Player,
    other: Player,
    cancel: Cancel = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Keep two players from being paired with each other.

    Example: plyhall tournament forbid friday anna ben
    """
    done = f"{one} and {other} {'may' if cancel else 'will not'} be paired."
    fields = {"players": (one, other), "cancel": cancel}
    act(event, (server, name, token), messages.ForbidPairing, done, **fields)


def remove(
    event: Event, player: Player, server: Server = None, name: As = None, token: Token = None
) -> None:
    """Remove a player. They forfeit any game in progress, and cannot come back unless added.

    Example: plyhall tournament remove friday mallory
    """
    act(event, (server, name, token), messages.RemovePlayer, f"{player} is removed.", player=player)


def announce(
    event: Event,
    words: Annotated[list[str], typer.Argument(metavar="TEXT")],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Tell every player something.

    Example: plyhall tournament announce friday "Round 3 starts after the tea."
    """
    act(event, (server, name, token), messages.Announce, "Announced.", text=" ".join(words))


def finish(event: Event, server: Server = None, name: As = None, token: Token = None) -> None:
    """End the tournament as it stands. Games in progress are played out, and do not count.

    Example: plyhall tournament finish friday
    """
    act(event, (server, name, token), messages.FinishTournament, f"{event} is over.")


COMMANDS = (
    create,
    add,
    schedule,
    start,
    result,
    over_the_board,
    add_time,
    forbid,
    remove,
    announce,
    finish,
)
