"""The `uci` and `gtp` commands, which offer our AI to other programs as an engine."""

import io
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from plyhall.cli.common.options import seconds
from plyhall_clients.errors import UserError
from plyhall_protocol.jobs.job import JobFailed
from plyhall_protocol.types import FULL_STRENGTH


def uci(
    command: Annotated[
        str | None,
        typer.Argument(metavar="COMMAND", help="One UCI command to run, such as bench."),
    ] = None,
) -> None:
    """Be a UCI chess engine, for any GUI or match runner.

    Example: echo "go depth 10" | plyhall uci
    """
    from plyhall_ai.frontends.uci.session import UciSession

    try:
        UciSession(lambda line: print(line, flush=True)).run([command] if command else _commands())
    except JobFailed as failure:
        raise UserError(str(failure)) from None


def gtp(
    level: Annotated[
        int, typer.Option(min=1, max=FULL_STRENGTH, help="How well it plays.")
    ] = FULL_STRENGTH,
    movetime: Annotated[
        float | None,
        typer.Option(metavar="S", callback=seconds, help="Seconds a move. [default: by the clock]"),
    ] = None,
    capture_dead: Annotated[
        bool,
        typer.Option("--capture-dead", help="Before passing, for a referee who removes no stones."),
    ] = False,
    japanese: Annotated[
        bool, typer.Option("--japanese", help="Play and count by Japanese rules, not Chinese.")
    ] = False,
) -> None:
    """Be a GTP Go engine, for any GUI or match runner.

    Example: printf "boardsize 9\\ngenmove black\\n" | plyhall gtp
    """
    from plyhall_ai.frontends.gtp.session import GtpSession

    rules = "japanese" if japanese else "chinese"
    session = GtpSession(level, movetime, captures_dead=capture_dead, rules=rules)
    session.run(_commands(), lambda answer: print(answer, end="", flush=True))


def _commands() -> Iterable[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    return sys.stdin
