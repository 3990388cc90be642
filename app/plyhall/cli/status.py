"""The `status` command."""

from __future__ import annotations

from typing import TYPE_CHECKING

import typer

from plyhall.cli.common.options import As, Json, Server, Token
from plyhall.runtime.output import fields_of, moment_text, print_json
from plyhall_protocol.text import printable

if TYPE_CHECKING:
    from plyhall_protocol.client.status import ServerStatus, Status

_COUNTS = "connections", "tables", "waiting_writes", "waiting_jobs"


def status(
    server: Server = None, name: As = None, token: Token = None, as_json: Json = False
) -> None:
    """Show the servers, with their tables, workers and queues. Exits with 1 if any has a fault.

    Run it on a server's machine, or with --server as an organiser.

    Example: plyhall status
    """
    from plyhall.embedded.connecting import ClientOptions, operator_connection
    from plyhall.runtime import event_loop
    from plyhall_protocol.client.features import Feature
    from plyhall_protocol.client.status import GetStatus, Status

    async def ask() -> Status:
        options = ClientOptions(server, name, token).as_operator_if_local()
        async with (
            options.connection(may_visit=True)
            if options.server
            else operator_connection(may_start=False)
        ) as connection:
            connection.require(Feature.STATUS, "its status")
            return await connection.request(GetStatus(), Status)

    found = event_loop.run(ask())
    if as_json:
        described = "name", "version", "state", "started", "lease_seconds", *_COUNTS
        servers = [fields_of(each, *described) for each in found.servers]
        workers = [fields_of(each, "name", "state", "slots", "busy") for each in found.workers]
        print_json({"servers": servers, "workers": workers})
    else:
        print(*map(printable, _lines(found)), sep="\n")
    raise typer.Exit(int(any(each.state != "ok" for each in found.servers)))


def _lines(found: Status) -> list[str]:
    from plyhall_clients.display.columns import aligned

    servers = [
        ["Server", "Version", "State", "Since", "Lease", "Clients", "Tables", "Writes", "Jobs"],
        *map(_server_row, found.servers),
    ]
    if len(found.servers) > 1:
        totals = [sum(getattr(each, count) for each in found.servers) for count in _COUNTS]
        servers.append(["All", "", "", "", "", *map(str, totals)])
    workers = [[each.name, each.state, str(each.slots), str(each.busy)] for each in found.workers]
    return [
        *aligned(servers, left={0, 1, 2, 3}),
        "Writes wait for the database, and jobs for a worker.",
        "",
        *(
            aligned([["Worker", "State", "Slots", "Busy"], *workers], left={0, 1})
            if workers
            else ["There are no workers, so the AI cannot move."]
        ),
    ]


def _server_row(server: ServerStatus) -> list[str]:
    lease = "-" if server.lease_seconds is None else f"{max(server.lease_seconds, 0):.1f} s"
    counts = ["-" if server.state == "unreachable" else str(getattr(server, c)) for c in _COUNTS]
    return [server.name, server.version, server.state, moment_text(server.started), lease, *counts]
