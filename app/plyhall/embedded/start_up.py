"""Shortens the wait for the first board, which is nearly all imports, in two processes."""

import contextlib
import gc
import importlib.util
import os
import re

# At the default of 700, the collector takes a sixth of the time of the imports. With thousands of
# connections, each full collection stops a server for a third of a second.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
_NAMED_GAME = re.compile(r"\w[\w-]*(:.*)?")


def raise_gc_threshold() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def is_compiled() -> bool:
    """Whether this installation has the compiled modules, which a client alone does not need."""
    spec = importlib.util.find_spec("plyhall_games.core.position")
    return spec is not None and not (spec.origin or "").endswith(".py")


def start_server_early(arguments: list[str]) -> None:
    """Starts the embedded server, which then loads while Typer and Textual do."""
    if not needs_the_embedded_server(arguments):
        return
    from plyhall.embedded.discovery import start_in_background
    from plyhall.runtime.data_dir import Home
    from plyhall_clients.errors import UserError

    # The command will meet any such failure again, and explain it.
    with contextlib.suppress(UserError, OSError, ImportError):
        start_in_background(Home.find())


def needs_the_embedded_server(arguments: list[str]) -> bool:
    """Guesses from `argv` whether this is the lobby or `play`. A wrong guess costs only time."""
    flags = {argument.partition("=")[0] for argument in arguments}
    if os.environ.get("PLYHALL_SERVER") or flags & {"--server", "--help"}:
        return False
    match arguments:
        case ["play", game, *_]:
            return bool(_NAMED_GAME.fullmatch(game))
        case _:
            return flags <= {"--plain", "--ascii"}
