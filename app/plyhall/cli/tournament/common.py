"""The arguments that the tournament commands share, and how they reach a tournament."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from plyhall.cli.common.account_requests import check_fields
from plyhall_protocol.client.tournaments import GetTournament, TournamentRequest

if TYPE_CHECKING:
    from plyhall_clients.net.remote_tournament import RemoteTournament

_Result = TypeVar("_Result")

Event = Annotated[str, typer.Argument(metavar="NAME", help="The tournament.")]
OtherPlayer = Annotated[
    str | None, typer.Argument(metavar="PLAYER", help="For an organiser. [default: you]")
]
Cancel = Annotated[bool, typer.Option("--cancel", help="Take it back.", allow_from_autoenv=False)]


def with_tournament(
    event: str,
    identity: tuple[str | None, str | None, str | None],
    work: Callable[[RemoteTournament], Awaitable[_Result]],
    *,
    may_visit: bool = False,
) -> _Result:
    """Runs `work`. `identity` has the values of `--server`, `--as` and `--token`."""
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop
    from plyhall_clients.net.remote_tournament import RemoteTournament

    check_fields(GetTournament(tournament=event))

    async def run() -> _Result:
        options = ClientOptions(*identity).as_operator_if_local()
        async with options.connection(may_visit=may_visit) as connection:
            return await work(RemoteTournament(connection, event))

    return event_loop.run(run())


def act(
    event: str,
    identity: tuple[str | None, str | None, str | None],
    kind: type[TournamentRequest],
    done: str,
    **fields: Any,
) -> None:
    """Sends one request, and prints `done` once it is stored."""
    from plyhall_clients.text_ui.printing import print_lines

    check_fields(kind(tournament=event, **fields))
    with_tournament(event, identity, lambda tournament: tournament.act(kind, **fields))
    print_lines(done)
