"""The `serve` and `stop` commands."""

import contextlib
import ipaddress
import ssl
import sys
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.broker_options import BrokerCaFile, BrokerPasswordFile, broker_from_options
from plyhall.cli.common.options import Host, LogFormat, LogLevel, OfferedGames, Port, TableMegabytes
from plyhall.runtime.output import print_qr_code
from plyhall_clients.errors import UserError
from plyhall_clients.net.endpoints import DEFAULT_PORT, server_url
from plyhall_clients.web import STATIC_FOLDER
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES


def serve(
    host: Host = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address to share, behind a proxy or in a container."),
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="sqlite:///FILE or postgresql://... [default: in PLYHALL_HOME]"
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=0, max=1024, help="AI processes. [default: one a core]")
    ] = None,
    game_files: OfferedGames = None,
    table_mb: TableMegabytes = DEFAULT_TABLE_MEGABYTES,
    broker: Annotated[
        str | None,
        typer.Option(metavar="URL", help="An MQTT broker, for remote workers and the feed."),
    ] = None,
    broker_password_file: BrokerPasswordFile = None,
    broker_ca: BrokerCaFile = None,
    cluster: Annotated[
        bool,
        typer.Option("--cluster", help="Be one of several servers with this --db and --broker."),
    ] = False,
    processes: Annotated[
        int, typer.Option(min=1, max=256, help="Run this many servers of a cluster on one port.")
    ] = 1,
    closed: Annotated[
        bool, typer.Option("--closed", help="Admit only those with a token or a sign-up link.")
    ] = False,
    allow_watching: Annotated[
        bool, typer.Option("--allow-watching", help="With --closed, let anyone watch.")
    ] = False,
    cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve TLS with this PEM certificate.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its private key, if in another file.")
    ] = None,
    origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let this site's pages connect.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="NETWORK", help="Believe X-Forwarded-For and -Proto from here."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a limit; see docs/operations/server.md."),
    ] = None,
    log_format: LogFormat = "text",
    log_level: LogLevel = "info",
) -> None:
    """Run a server for others to join.

    Example: plyhall serve --host 0.0.0.0
    """
    from plyhall.cli.serve import offered_games
    from plyhall.embedded import discovery, run_server
    from plyhall.runtime import event_loop
    from plyhall.runtime.data_dir import Home
    from plyhall_ai.core.cores import available_cores
    from plyhall_ai.workers.local.pool import Pool
    from plyhall_server.common.limits import ServerLimits
    from plyhall_server.common.logs import configure_logging
    from plyhall_server.server import ServerSettings

    home = Home.find()
    mqtt_broker = broker_from_options(broker, broker_password_file, broker_ca) if broker else None
    is_cluster = cluster or processes > 1
    if is_cluster and not (db and broker):
        raise UserError(
            f"{'--cluster' if cluster else '--processes'} needs a database and a broker for the "
            "servers to share; add --db postgresql://... and --broker mqtt://..."
        )
    try:
        settings = ServerSettings(
            database=db or str(home.database),
            web_folder=STATIC_FOLDER,
            host=host,
            port=port,
            public_url=server_url(public_url) if public_url else None,
            closed=closed,
            allow_watching=allow_watching,
            tls=_tls_context(cert, key),
            origins=origin or (),
            trusted_proxies=[ipaddress.ip_network(each, False) for each in trusted_proxy or ()],
            limits=ServerLimits().changed(limit or ()),
            cluster=mqtt_broker if is_cluster else None,
        )
    except ValueError as error:
        raise UserError(str(error)) from None
    configure_logging(as_json=log_format == "json", level=log_level)
    offered_games.offer(game_files or [], settings.limits)
    workers = available_cores() if workers is None else workers
    # A server searches only for its own tables, so none may be left without a worker.
    shares = (
        len(range(index, workers, processes)) or min(workers, 1) for index in range(processes)
    )
    pools = [Pool(share, table_megabytes=table_mb) for share in shares]

    with contextlib.ExitStack() as starting:
        starting.enter_context(discovery.holding_start_lock(home))
        if running := discovery.running_server(home):
            if not running.embedded:
                raise UserError(
                    f"a server is already running in {home.path}, at {running.public_url}; "
                    "stop it with `plyhall stop`, or set another PLYHALL_HOME"
                )
            discovery.stop_server(home, running)

        def on_ready(server: run_server.Addresses) -> None:
            starting.close()
            print(f"Serving at {server.url}", flush=True)
            print(f"Players connect with: plyhall --server {server.url}", flush=True)
            web_url = server.web_url
            page = web_url or f"{server.url.replace('ws', 'http', 1)}/"
            who = "Members can play" if closed else "Anyone can play"
            print(f"{who} in a browser at {page}", flush=True)
            if web_url:
                print_qr_code(web_url, sys.stdout)
            else:
                print(
                    "For other machines, and a QR code for phones, add --host 0.0.0.0", flush=True
                )

        if processes > 1:
            from plyhall.cli.serve.processes import serve_in_processes

            serve_in_processes(home, settings, pools, on_ready)
        else:
            event_loop.run(
                run_server.serve_until_stopped(
                    home,
                    settings,
                    pools[0],
                    idle_seconds=None,
                    on_ready=on_ready,
                    broker=mqtt_broker,
                )
            )


def stop() -> None:
    """Stop this machine's server. Unfinished games are kept.

    Example: plyhall stop
    """
    from plyhall.embedded import discovery, private_servers
    from plyhall.embedded.connecting import operator_connection
    from plyhall.runtime import event_loop
    from plyhall.runtime.data_dir import Home
    from plyhall_protocol.client import replies, requests
    from plyhall_protocol.errors import RequestError

    async def request_shutdown() -> None:
        async with operator_connection(may_start=False) as connection:
            await connection.request(requests.Shutdown(), replies.Done)

    home = Home.find()
    stopped = private_servers.stop_all()
    running = discovery.running_server(home)
    if running is None:
        print("The server has stopped." if stopped else "No server is running.")
        return
    try:
        event_loop.run(request_shutdown())
    except (UserError, RequestError):
        discovery.stop_server(home, running)  # It is another version, or it no longer answers.
    discovery.wait_until_gone(home, running)
    print("The server has stopped.")


def _tls_context(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise UserError("--key needs --cert as well")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        cause = (
            "it is not a PEM certificate with its key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise UserError(f"cannot load {certificate}: {cause}; check --cert and --key") from None
    return context
