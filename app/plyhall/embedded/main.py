"""The entry point of the embedded server, which a command starts when no server is running."""

import contextlib
import gc
import os
import sys

from plyhall.embedded import start_up

_DEFAULT_IDLE_SECONDS = 60
_MAX_WORKERS = 1024


def main() -> None:
    start_up.raise_gc_threshold()
    gc.disable()  # Until it is ready: a person is waiting, and loading makes little garbage.

    from plyhall.embedded.run_server import serve_until_stopped
    from plyhall.runtime import event_loop, user_games
    from plyhall.runtime.data_dir import Home
    from plyhall_ai.core.cores import available_cores
    from plyhall_ai.workers.local.pool import Pool
    from plyhall_clients.errors import UserError
    from plyhall_clients.web import STATIC_FOLDER
    from plyhall_games.plugins.environment import export_to_children, read_game_file
    from plyhall_server.common.logs import configure_logging
    from plyhall_server.server import ServerSettings

    configure_logging(as_json=False, level="info")
    home = Home.find()
    private_game = read_game_file(home.game_note)
    for file in [private_game] if private_game else user_games.offered_files(home):
        export_to_children(file)
    idle_seconds = _int_from_environment(
        "PLYHALL_IDLE_EXIT", _DEFAULT_IDLE_SECONDS, range(1, 10**9 + 1)
    )
    workers = _int_from_environment("PLYHALL_WORKERS", available_cores(), range(_MAX_WORKERS + 1))
    database = None if private_game else os.environ.get("PLYHALL_DB")
    settings = ServerSettings(database or str(home.database), STATIC_FOLDER)
    try:
        event_loop.run(
            serve_until_stopped(
                home,
                settings,
                Pool(workers),
                idle_seconds=idle_seconds,
                on_ready=lambda _: gc.enable(),
            )
        )
    except UserError as error:
        sys.exit(str(error))


def _int_from_environment(variable: str, default: int, allowed: range) -> int:
    text = os.environ.get(variable, "").strip()
    with contextlib.suppress(ValueError):
        if (value := int(text or default)) in allowed:
            return value
    sys.exit(f"{variable} must be a whole number from {allowed[0]} to {allowed[-1]}")


if __name__ == "__main__":
    main()
