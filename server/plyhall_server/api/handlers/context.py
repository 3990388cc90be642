"""What a handler is given, and how it is registered."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from plyhall_protocol.client.matches import Opening
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import Request
from plyhall_protocol.types import GameInfo
from plyhall_server.accounts import Accounts
from plyhall_server.common.connection import Peer
from plyhall_server.common.limits import Allowances
from plyhall_server.live.registry import TableRegistry
from plyhall_server.lobby import Lobby
from plyhall_server.matches.registry import Matches


@dataclass
class Services:
    hall: TableRegistry
    lobby: Lobby
    accounts: Accounts
    matches: Matches
    chat_allowances: Allowances
    shut_down: Callable[[], None]
    games: tuple[GameInfo, ...]
    public_address: str | None = None


@dataclass(slots=True)
class Caller:
    services: Services
    peer: Peer
    secret: str
    staged_openings: list[Opening] = field(default_factory=list)
    staged_size: int = 0

    @property
    def hall(self) -> TableRegistry:
        return self.services.hall

    def stamp(self, request: Request) -> str:
        """What a table remembers a request by. Two users may well choose the same id."""
        return f"{self.peer.user} {request.id}" if request.id else ""


Handler: TypeAlias = Callable[[Caller, Any], Awaitable[ServerMessage]]
_Handler = TypeVar("_Handler", bound=Handler)

HANDLERS: dict[type[Request], Handler] = {}


def handles(kind: type[Request]) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        HANDLERS[kind] = handler
        return handler

    return register
