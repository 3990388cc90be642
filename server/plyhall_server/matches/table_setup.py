"""Builds the table for one scheduled game of a match."""

import functools
import random
import secrets
import time

import msgspec

from plyhall_games.core.game import AnyGame
from plyhall_protocol.client.matches import Entrant, Opening
from plyhall_protocol.text import name_key
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.ids import derive_id
from plyhall_server.isolation.game import run_rules, run_steps
from plyhall_server.isolation.user_games import load_rules
from plyhall_server.matches.pairing import ScheduledGame
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.table import chance, endings
from plyhall_server.table.ai_options import ai_seat
from plyhall_server.table.events import Adjudication, Ended, MatchContext, Moved, Seat, TableCreated
from plyhall_server.table.setup import time_control
from plyhall_server.table.state import Table


async def table_for(
    match: StoredMatch, scheduled: ScheduledGame, absent: tuple[int, ...] = ()
) -> Table:
    """A table with its opening played. If seats are `absent`, it is over: they have forfeited."""
    settings, game = match.settings, await load_rules(match.settings.game)
    opening = _opening(match, game, scheduled.opening)
    match_context = MatchContext(
        match=match.id,
        name=match.name,
        game_number=scheduled.number,
        seed=settings.seed,
        margin=settings.margin,
        move_timeout=settings.move_timeout,
        adjudication=msgspec.convert(settings.adjudication, Adjudication, from_attributes=True),
        dice_key=match.dice_key and chance.derived_key(match.dice_key, scheduled.set_number),
    )
    setup = TableCreated(
        game=settings.game,
        seats=tuple(
            _seat(role, settings.entrants[entrant], match.owner)
            for role, entrant in zip(game.facts.seats, scheduled.entrants, strict=True)
        ),
        creator=match.owner,
        created=time.time(),
        start=opening.position,
        clock=time_control(settings.clock),
        # Anyone can enter another user in a match, so being absent must cost no rating.
        rated=settings.rated and not absent,
        match=match_context,
    )
    table = await run_rules(game, Table.replay, derive_id(secrets.token_hex()), game, [setup])
    moves = (Moved(seat=game.player(table.state), move=move, book=True) for move in opening.moves)
    await run_steps(game, map(table.apply, moves), CpuShare())
    if absent:
        table.apply(_absence(table, absent))
    return table


def _opening(match: StoredMatch, game: AnyGame, number: int) -> Opening:
    """From the book, or else from the game's starts in an order that the match's seed fixes."""
    if match.book:
        return match.book[number % len(match.book)]
    if not (starts := game.start_positions()):
        return Opening()
    return Opening(starts[_shuffled(len(starts), match.settings.seed)[number % len(starts)]])


@functools.lru_cache(maxsize=64)
def _shuffled(count: int, seed: int) -> list[int]:
    order = list(range(count))
    random.Random(seed).shuffle(order)
    return order


def _seat(role: str, entrant: Entrant, runner: str) -> Seat:
    name = entrant.name
    match entrant.kind:
        case "user":
            return Seat(role=role, kind="user", name=name, owner=name_key(name), taken=False)
        case "local":
            return Seat(role=role, kind="user", name=name, owner=runner, local=True)
        case "random":
            return Seat(role=role, kind="random", name=name)
    return ai_seat(role, name, entrant)


def _absence(table: Table, absent: tuple[int, ...]) -> Ended:
    stake, seats = table.game.facts.max_utility, range(len(table.seats))
    if len(absent) == len(seats):
        nothing = (0.0,) * len(seats)
        return Ended(reason="absence", utilities=nothing, scores=nothing, by=absent)
    utilities = [-stake if seat in absent else stake for seat in seats]
    return endings.decided(table, table.state, utilities, "absence", absent)
