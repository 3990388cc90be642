"""The `plyhall` command. Each subcommand imports what it needs only when it runs."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from plyhall.cli import bench, bot, db, engines, gateway, listings, status
from plyhall.cli.accounts import account, organiser, player, sign_in
from plyhall.cli.analyse.command import analyse, perft
from plyhall.cli.check.command import check
from plyhall.cli.common.help_layout import GroupedHelp, use_plain_arguments
from plyhall.cli.common.options import As, Ascii, Plain, Server, Token
from plyhall.cli.match.command import match
from plyhall.cli.play.command import join, play, watch
from plyhall.cli.records.command import export, replay, review
from plyhall.cli.serve.command import serve, stop
from plyhall.cli.solve.command import solve
from plyhall.cli.token.command import app as token_commands
from plyhall.cli.tournament.command import app as tournament_commands
from plyhall.cli.worker.command import worker
from plyhall.embedded import start_up
from plyhall_clients.errors import UserError
from plyhall_games.core.errors import GameError
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import printable
from plyhall_protocol.version import VERSION

_NOT_COMPILED = (
    "this needs plyhall's compiled modules, which this installation lacks; "
    "reinstall it with a C compiler, or use play, join, watch or bot with --server"
)

app = typer.Typer(
    cls=GroupedHelp, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)


@app.callback(invoke_without_command=True)
def lobby(
    context: typer.Context,
    server: Server = None,
    name: As = None,
    token: Token = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", allow_from_autoenv=False)
    ] = False,
) -> None:
    """A game server with AI opponents. With no command, it opens the lobby.

    A flag can also be given as a variable: --server as PLYHALL_SERVER, and so on.

    Example: plyhall play chess
    """
    if version:
        print(f"plyhall {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from plyhall.cli.play import run_play
        from plyhall.embedded.connecting import ClientOptions

        run_play.lobby(ClientOptions(server, name, token), plain, ascii_only)
    else:
        # Flags before the command are passed on to it as variables.
        given = {"SERVER": server, "AS": name, "TOKEN": token}
        given |= {"PLAIN": "1" if plain else None, "ASCII": "1" if ascii_only else None}
        os.environ.update({f"PLYHALL_{key}": value for key, value in given.items() if value})


_COMMANDS: dict[str, list[Callable[..., None] | typer.Typer]] = {
    "Play and watch": [play, join, watch, sign_in.web, tournament_commands],
    "Look back at games": [listings.games, listings.ratings, replay, review, export],
    "Your account": [sign_in.login, sign_in.logout, account.app, player.app],
    "Study a game": [analyse, solve, perft],
    "Bots and engines": [
        match,
        check,
        bot.bot,
        engines.uci,
        engines.gtp,
        bench.bench,
        gateway.gateway,
    ],
    "Run a server": [
        serve,
        stop,
        status.status,
        worker,
        organiser.app,
        token_commands,
        db.app,
    ],
}
for heading, commands in _COMMANDS.items():
    for command in commands:
        if isinstance(command, typer.Typer):
            app.add_typer(command, rich_help_panel=heading)
        else:
            app.command(rich_help_panel=heading)(command)
use_plain_arguments(app)


def run_command_line() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = command_tree().main(prog_name="plyhall", standalone_mode=False)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        cause = getattr(error, "format_message", error.__str__)().rstrip(".")
        see = " See" if cause.endswith("?") else "; see"
        _fail(f"{cause}{see} {context.command_path if context else 'plyhall'} --help")
    except (UserError, GameError, RequestError) as error:
        sys.stderr.write(getattr(error, "report", ""))
        _fail(str(error))
    except UnicodeEncodeError as error:
        _fail(f"{error.object[:60]!r} is not valid text; check your terminal's encoding")
    except ImportError:
        if start_up.is_compiled():
            raise
        _fail(_NOT_COMPILED)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    sys.exit(code if isinstance(code, int) else 0)


def command_tree() -> TyperGroup:
    root = typer.main.get_group(app)
    _apply_conventions(root)
    return root


def _apply_conventions(command: TyperCommand | TyperGroup) -> None:
    """Applies the help layout, metavars and `PLYHALL_*` variables that all commands share."""
    # A line of `\b` keeps the paragraph after it from being wrapped, so that it can be copied.
    command.help = (command.help or "").replace("Example:", "\b\nExample:")
    for parameter in command.params:
        if not isinstance(parameter, TyperOption):
            parameter.metavar = parameter.metavar or (parameter.name or "").upper()
            continue
        if parameter.min is not None:
            parameter.metavar = parameter.metavar or "N"
        if parameter.allow_from_autoenv:
            parameter.envvar = "PLYHALL_" + parameter.opts[0][2:].upper().replace("-", "_")
            parameter.show_envvar = False
    for subcommand in command.commands.values() if isinstance(command, TyperGroup) else ():
        assert isinstance(subcommand, TyperCommand | TyperGroup)
        _apply_conventions(subcommand)


def _fail(message: str) -> NoReturn:
    print(f"plyhall: {printable(' '.join(message.splitlines()))}", file=sys.stderr)
    sys.exit(2)
