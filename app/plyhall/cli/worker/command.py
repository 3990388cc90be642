"""The options of the `worker` command."""

from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.broker_options import BrokerCaFile, BrokerPasswordFile, broker_from_options
from plyhall.cli.common.options import LogFormat, LogLevel, OfferedGames, TableMegabytes
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES


def worker(
    broker: Annotated[
        str, typer.Option(metavar="URL", help="mqtt://USER:PASSWORD@HOST:PORT, or mqtts://...")
    ],
    workers: Annotated[
        int | None, typer.Option(min=1, max=1024, help="AI processes. [default: one a core]")
    ] = None,
    game_files: OfferedGames = None,
    table_mb: TableMegabytes = DEFAULT_TABLE_MEGABYTES,
    broker_password_file: BrokerPasswordFile = None,
    broker_ca: BrokerCaFile = None,
    health_file: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Touch this each second while the broker is connected."),
    ] = None,
    log_format: LogFormat = "text",
    log_level: LogLevel = "info",
) -> None:
    """Run a server's AI searches on this machine. Ctrl-C lets the running jobs finish.

    Example: plyhall worker --broker mqtts://attic@club.example --broker-password-file attic.txt
    """
    from plyhall.cli.worker.run_worker import run_worker
    from plyhall.runtime import event_loop, user_games
    from plyhall_ai.core.cores import available_cores
    from plyhall_ai.workers.local.pool import Pool
    from plyhall_server.common.logs import configure_logging

    mqtt_broker = broker_from_options(broker, broker_password_file, broker_ca)
    configure_logging(as_json=log_format == "json", level=log_level)
    user_games.offer(game_files or [])
    pool = Pool(workers or available_cores(), table_megabytes=table_mb)
    event_loop.run(run_worker(pool, mqtt_broker, health_file))
