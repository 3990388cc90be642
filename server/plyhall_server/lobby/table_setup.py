"""Builds the first event of a lobby table, from a request or from a finished game."""

import random
import time
from collections.abc import Sequence

from msgspec.structs import replace

from plyhall_games.core.game import AnyGame
from plyhall_protocol.client import requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import ai_name, name_key
from plyhall_protocol.types import MIN_ELO, PlayerRequest
from plyhall_server.common.connection import ClientConnection
from plyhall_server.isolation.game import run_rules
from plyhall_server.isolation.user_games import default_rules
from plyhall_server.store.queries import users
from plyhall_server.store.store import Store
from plyhall_server.table.ai_options import ai_seat
from plyhall_server.table.events import Seat, TableCreated
from plyhall_server.table.setup import checked_start, find_game, time_control
from plyhall_server.table.state import Table


async def load_requested_game(spec: str) -> AnyGame:
    """Loads a game that a client named. `find_game` then has no user's constructor to wait for."""
    isolated = default_rules(spec)
    return (await run_rules(isolated, find_game, spec) if isolated else find_game(spec))[1]


async def requested_setup(
    store: Store, client: ClientConnection, request: requests.Create
) -> TableCreated:
    spec, game = find_game(request.game)
    roles = game.facts.seats
    players = list(request.seats)
    if request.fill:
        players += [request.fill] * (len(roles) - len(players))
    if len(players) != len(roles):
        raise RequestError(
            ErrorCode.BAD_REQUEST, f"{spec} has {len(roles)} seats, not {len(players)}"
        )
    if request.shuffle:
        random.shuffle(players)
    setup = TableCreated(
        game=spec,
        keeps_secrets=game.facts.keeps_secrets,
        seats=tuple(
            [
                await _seat(store, client, request, *pair)
                for pair in zip(roles, players, strict=True)
            ]
        ),
        creator=name_key(client.require_name()),
        created=time.time(),
        start=await run_rules(game, checked_start, game, request.position),
        clock=time_control(request.clock),
        rated=request.rated,
        private=request.private,
    )
    _check_seating(setup)
    return _with_drawn_start(setup, game)


def _with_drawn_start(setup: TableCreated, game: AnyGame) -> TableCreated:
    """Draws a new start, if the game has several and nobody chose one."""
    starts = game.start_positions()
    if not starts or (setup.start is not None and not setup.is_start_drawn):
        return setup
    return replace(setup, start=random.choice(starts), is_start_drawn=True)


async def _seat(
    store: Store,
    client: ClientConnection,
    request: requests.Create,
    role: str,
    player: PlayerRequest,
) -> Seat:
    creator = client.require_name()
    match player.kind:
        case "me":
            return Seat(
                role=role,
                kind="user",
                name=creator,
                owner=name_key(creator),
                display_name=client.display_name,
            )
        case "local":
            name = player.name or "local"
            return Seat(role=role, kind="user", name=name, owner=name_key(creator), local=True)
        case "open":
            return Seat(role=role, kind="user", taken=False)
        case "ai" if player.even:
            # The lobby sets the true rating as it opens the table, and again for each rematch.
            name = ai_name(None, player.style, MIN_ELO)
            return replace(ai_seat(role, name, replace(player, elo=MIN_ELO)), even=True)
        case "ai":
            return ai_seat(role, ai_name(player.level, player.style, player.elo), player)
        case "random":
            return Seat(role=role, kind="random", name="random")
    user = await store.look_up(users.by_name, player.name or "")
    if user is None:
        raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {player.name!r}")
    if user.guest and request.rated:
        raise RequestError(ErrorCode.NOT_ALLOWED, f"{user.name} is a guest, who plays unrated")
    return Seat(
        role=role,
        kind="user",
        name=user.name,
        owner=user.key,
        taken=False,
        display_name=user.display_name,
    )


def check_may_sit(client: ClientConnection, setup: TableCreated, seats: Sequence[Seat]) -> None:
    """Refuses a guest a rated game, and anyone a game of their own choosing across a block."""
    if setup.rated:
        client.require_member("play rated games")
    if not setup.is_scheduled:
        client.require_unblocked(seat.owner for seat in seats)


def rematch_setup(finished: Table, requester: str) -> TableCreated:
    shift = 0 if finished.game.facts.has_handicap else 1
    rotated = finished.seats[shift:] + finished.seats[:shift]
    seats = tuple(
        replace(seat, role=place.role, taken=seat.kind != "user" or seat.owner == requester)
        for seat, place in zip(rotated, finished.seats, strict=True)
    )
    setup = replace(
        finished.setup, seats=seats, creator=requester, created=time.time(), rematch_of=finished.id
    )
    return _with_drawn_start(setup, finished.game)


def _check_seating(setup: TableCreated) -> None:
    people = [seat for seat in setup.seats if seat.owner and not seat.local]
    if not any(seat.taken for seat in people):
        raise RequestError(
            ErrorCode.BAD_REQUEST, "one seat must be yours; bots alone play in a match"
        )
    if _has_repeats([seat.owner for seat in people]):
        raise RequestError(ErrorCode.BAD_REQUEST, "nobody can have two seats at one table")
    if setup.rated and setup.start is not None:
        raise RequestError(ErrorCode.BAD_REQUEST, "a game from a chosen position cannot be rated")
    if setup.rated and any(seat.local for seat in setup.seats):
        raise RequestError(
            ErrorCode.BAD_REQUEST, "a game against a program of your own cannot be rated"
        )
    names = [seat.name for seat in setup.seats if seat.name]
    if setup.rated and (len(setup.seats) < 2 or _has_repeats(names)):
        raise RequestError(
            ErrorCode.BAD_REQUEST, "a rated game needs a different player in each seat"
        )


def _has_repeats(names: Sequence[str | None]) -> bool:
    return len(set(names)) < len(names)
