"""How tables come to be. A seek, a challenge and an invitation are each a table with free seats."""

import asyncio
import random
import secrets
import time
from collections.abc import Sequence
from weakref import WeakValueDictionary

from msgspec.structs import replace

from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.errors import InvalidPosition, UnknownGame
from plyhall_games.core.game import AnyGame
from plyhall_protocol.client import requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import ai_name, name_key
from plyhall_protocol.types import Clock, Player
from plyhall_server.common.connection import Peer
from plyhall_server.common.ids import derive_id
from plyhall_server.live.actor import TableActor
from plyhall_server.live.registry import TableRegistry
from plyhall_server.store.queries import users
from plyhall_server.store.queries.table_finder import TableFinder
from plyhall_server.table.commands import Sit
from plyhall_server.table.events import Opened, Seat, TimeControl
from plyhall_server.table.state import Table


class Lobby:
    """Each method gives the id of a table that the peer may then join."""

    def __init__(self, hall: TableRegistry) -> None:
        self._hall = hall
        self._finder = TableFinder(hall.store)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.pairing = asyncio.Lock()
        """Held from a seek until its maker is seated, or two at once could miss each other."""

    async def create(self, peer: Peer, secret: str, request: requests.Create) -> str:
        name = peer.require_name()
        table_id = derive_id(secret, request.id or secrets.token_hex())
        async with self._lock(table_id):
            if not await self._exists(table_id):
                await self._open(peer, table_id, await self._setup(name, request))
        return table_id

    async def seek(self, peer: Peer, secret: str, request: requests.Seek, stamp: str) -> str:
        name = peer.require_name()
        own_id = derive_id(secret, request.id or secrets.token_hex())
        if await self._exists(own_id):
            return own_id
        # Only after that wait, during which an earlier copy of this seek may have been seated.
        for host in self._hall.hosts_of(peer.user):
            if stamp in host.table.requests:
                return host.table.id
        spec, game = find_game(request.game)
        self._hall.check_room(peer)
        terms = spec, time_control(request.clock), request.rated
        for host in [host for host in self._hall.hosts.values() if is_open_to_all(host)]:
            setup = host.table.setup
            fits = (setup.game, setup.clock, setup.rated) == terms and setup.start is None
            if fits and not host.table.seats_of(name_key(name)):
                try:
                    await host.ask(Sit(name, request=stamp))
                except RequestError:
                    continue  # Someone else was quicker.
                return host.table.id
        seats = (Player("me"), *[Player("open")] * (len(game.facts.seats) - 1))
        wish = requests.Create(
            id=request.id, game=spec, seats=seats, shuffle=True, clock=request.clock, rated=terms[2]
        )
        return await self.create(peer, secret, wish)

    async def rematch(self, peer: Peer, finished: Table) -> str:
        """Whoever asks first makes the table, and the others find it."""
        user = name_key(peer.require_name())
        if not finished.seats_of(user) or finished.setup.match:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "only the players of a lobby game can have a rematch"
            )
        table_id = derive_id("rematch", finished.id)
        async with self._lock(table_id):
            while await self._exists(table_id):
                if table_id in self._hall.hosts:
                    return table_id
                table_id = derive_id("rematch", table_id)  # That one was declined, or is over.
            await self._open(peer, table_id, _rematch_setup(finished, user))
        return table_id

    def _lock(self, table_id: str) -> asyncio.Lock:
        """Held from looking for a table until opening it, or what was found could be stale."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _exists(self, table_id: str) -> bool:
        await self._hall.finish_opening(table_id)  # A maker who is cut off lets go of the lock.
        return table_id in self._hall.hosts or await self._finder.exists(table_id)

    async def _open(self, peer: Peer, table_id: str, setup: Opened) -> None:
        self._hall.check_room(peer)
        for style in {seat.style for seat in setup.seats if seat.kind == "ai"}:
            self._hall.house.check_ai(setup.game, setup.creator, style)
        await self._hall.open_table(Table.replay(table_id, find_game(setup.game)[1], [setup]))

    async def _setup(self, creator: str, request: requests.Create) -> Opened:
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
        setup = Opened(
            game=spec,
            seats=tuple(
                [await self._seat(creator, *pair) for pair in zip(roles, players, strict=True)]
            ),
            creator=name_key(creator),
            created=time.time(),
            start=checked_start(game, request.position),
            clock=time_control(request.clock),
            rated=request.rated,
            private=request.private,
        )
        _check_seating(setup)
        return setup

    async def _seat(self, creator: str, role: str, player: Player) -> Seat:
        match player.kind:
            case "me":
                return Seat(role=role, kind="user", name=creator, owner=name_key(creator))
            case "local":
                name = player.name or "local"
                return Seat(role=role, kind="user", name=name, owner=name_key(creator), local=True)
            case "open":
                return Seat(role=role, kind="user", taken=False)
            case "ai":
                level, style = player.level, player.style
                return Seat(
                    role=role,
                    kind="ai",
                    name=ai_name(level, style),
                    level=level,
                    style=style,
                    threads=player.threads,
                )
            case "random":
                return Seat(role=role, kind="random", name="random")
        user = await self._hall.store.read(users.by_name, player.name or "")
        if user is None:
            raise RequestError(ErrorCode.NOT_FOUND, f"nobody here is named {player.name!r}")
        return Seat(role=role, kind="user", name=user.name, owner=name_key(user.name), taken=False)


def is_open_to_all(host: TableActor) -> bool:
    """Whether a stranger could sit down and expect a game: its maker must still be there."""
    table = host.table
    if table.status != "waiting" or table.setup.private:
        return False
    has_room = any(not seat.taken and not seat.owner for seat in table.seats)
    return has_room and any(map(host.audience.holder, table.seats_of(table.setup.creator)))


def find_game(spec: str) -> tuple[str, AnyGame]:
    try:
        return canonical_spec(spec), load_game(spec)
    except UnknownGame as error:
        raise RequestError(ErrorCode.UNKNOWN_GAME, str(error)) from None


def time_control(clock: Clock | None) -> TimeControl | None:
    if clock is None:
        return None
    return TimeControl(base=clock.base, increment=clock.increment, per_move=clock.per_move)


def checked_start(game: AnyGame, position: str | None) -> str | None:
    """The position in its standard spelling, if play can begin there."""
    if position is None:
        return None
    if game.facts.hidden_information:
        raise RequestError(
            ErrorCode.INVALID_POSITION, "a chosen position would give away hidden cards"
        )
    try:
        state = game.parse_position(position)
    except InvalidPosition as error:
        raise RequestError(ErrorCode.INVALID_POSITION, str(error)) from None
    if game.is_end(state):
        raise RequestError(
            ErrorCode.INVALID_POSITION, f"that game is over: {game.end_reason(state)}"
        )
    return game.position_text(state)


def _rematch_setup(finished: Table, asker: str) -> Opened:
    rotated = finished.seats[1:] + finished.seats[:1]
    seats = tuple(
        replace(seat, role=place.role, taken=seat.kind != "user" or seat.owner == asker)
        for seat, place in zip(rotated, finished.seats, strict=True)
    )
    return replace(
        finished.setup, seats=seats, creator=asker, created=time.time(), rematch_of=finished.id
    )


def _check_seating(setup: Opened) -> None:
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
