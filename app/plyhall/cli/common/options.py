"""The flags and arguments that several commands share."""

import math
import sys
from typing import Annotated, Literal

import typer

from plyhall_clients.errors import UserError

SANDBOX_MEGABYTES = 1024

_MAX_SECONDS = 86_400


def seconds(value: float | None) -> float | None:
    """A callback for an option that is a duration."""
    if value is not None and not (math.isfinite(value) and 0 < value <= _MAX_SECONDS):
        raise typer.BadParameter(f"give seconds above 0, up to {_MAX_SECONDS}")
    return value


def seconds_or_zero(value: float | None) -> float | None:
    return value and seconds(value)


def table_id(text: str) -> str:
    code = text.strip().lower()
    if not (code.isascii() and code.isalnum() and len(code) <= 64):
        raise UserError(f"{text[:64]!r} is not a table's id; `plyhall games` lists them")
    return code


def is_interactive() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


GameName = Annotated[str, typer.Argument(metavar="GAME", help="Such as chess, or a game's file.")]
PlayerName = Annotated[str, typer.Argument(metavar="NAME", help="The player's name.")]
Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="ADDRESS",
        help="host, host:port, ws://... or wss://..., or several of a cluster with commas. "
        "[default: this machine's own server]",
    ),
]
As = Annotated[
    str | None, typer.Option("--as", metavar="NAME", help="Your name. [default: your login name]")
]
Token = Annotated[
    str | None,
    typer.Option(
        "--token", metavar="TOKEN", help="A token that you were given, which is then saved."
    ),
]
Plain = Annotated[
    bool, typer.Option("--plain", help="Use plain lines in place of the full screen.")
]
Ascii = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters alone.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object on each line.")]
Page = Annotated[int, typer.Option(min=1, max=10**6, help="Which page.")]
Position = Annotated[
    str | None,
    typer.Option("--position", metavar="P", help="Start from this position, such as a FEN."),
]
Moves = Annotated[
    str, typer.Option("--moves", metavar='"M M"', help="Play these first.", show_default=False)
]
Sandboxed = Annotated[
    bool,
    typer.Option("--sandbox", help="Run each program with no network, and only its own files."),
]
SandboxMegabytes = Annotated[
    int, typer.Option("--sandbox-mb", min=64, max=1_048_576, help="Each sandbox's memory, in MB.")
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--game", metavar="FILE", help="The rules of a game that is not built in."),
]
OfferedGames = Annotated[
    list[str] | None,
    typer.Option("--game", metavar="FILE", help="Offer the game in this file too; repeatable."),
]
TableMegabytes = Annotated[
    int, typer.Option(min=1, max=65_536, help="Each search's transposition table, in MB.")
]
LogFormat = Annotated[Literal["text", "json"], typer.Option(help="How the log is written.")]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"], typer.Option(help="The least level to log.")
]
Host = Annotated[
    str,
    typer.Option(
        metavar="ADDRESS", help="The address to listen on; 0.0.0.0 lets other machines in."
    ),
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")]
# These have no variable: PLYHALL_GAME or PLYHALL_PLAYER, set for a server or a bot, would quietly
# narrow an export.
GameFilter = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="Only this game.", allow_from_autoenv=False),
]
PlayerFilter = Annotated[
    str | None,
    typer.Option(
        "--player", metavar="NAME", help="Only this player's games.", allow_from_autoenv=False
    ),
]
