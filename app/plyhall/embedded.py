"""The server that a command starts for itself when its home has none."""

import os
import sys

from plyhall import start_up

_USUAL_IDLE_SECONDS = 60


def main() -> None:
    start_up.collect_garbage_seldom()

    from plyhall import event_loop, own_games
    from plyhall.home import Home
    from plyhall.hosting import host
    from plyhall_ai.pool.cores import available_cores
    from plyhall_ai.pool.pool import Pool
    from plyhall_clients.errors import UserError
    from plyhall_games.own.handover import hand_over, read_note
    from plyhall_server.logs import configure_logging
    from plyhall_server.server import Settings

    configure_logging(as_json=False, level="info")
    home = Home.find()
    private_game = read_note(home.game_note)
    for file in [private_game] if private_game else own_games.offered_files(home):
        hand_over(file)
    try:
        idle_seconds = float(os.environ.get("PLYHALL_IDLE_EXIT") or _USUAL_IDLE_SECONDS)
        workers = int(os.environ.get("PLYHALL_WORKERS") or available_cores())
    except ValueError:
        sys.exit("PLYHALL_IDLE_EXIT and PLYHALL_WORKERS must be numbers")
    database = None if private_game else os.environ.get("PLYHALL_DB")
    settings = Settings(database or str(home.database))
    try:
        event_loop.run(
            host(home, settings, Pool(workers), idle_seconds=idle_seconds, on_ready=lambda _: None)
        )
    except UserError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
