"""Gets a person to a board quickly. Nearly all of that wait is imports, in two processes."""

import contextlib
import gc
import os
import re

# At the usual 700, the collector takes a sixth of the time that imports do. And with thousands of
# connections, each full collection stops a server for a third of a second.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
_NAMED_GAME = re.compile(r"\w[\w-]*(:.*)?")


def collect_garbage_seldom() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def give_the_server_a_head_start(arguments: list[str]) -> None:
    """The embedded server then loads on one core while Typer and Textual load on another."""
    if not needs_the_embedded_server(arguments):
        return
    from plyhall.embedded.discovery import start_in_background
    from plyhall.runtime.data_dir import Home
    from plyhall_clients.errors import UserError

    # The command will meet any such failure again, and explain it.
    with contextlib.suppress(UserError, OSError, ImportError):
        start_in_background(Home.find())


def needs_the_embedded_server(arguments: list[str]) -> bool:
    """A guess, for the lobby and for `play`. A wrong one costs only time, whichever way it errs."""
    flags = {argument.partition("=")[0] for argument in arguments}
    if os.environ.get("PLYHALL_SERVER") or flags & {"--server", "--help"}:
        return False
    match arguments:
        case ["play", game, *_]:
            return bool(_NAMED_GAME.fullmatch(game))
        case _:
            return flags <= {"--plain", "--ascii"}
