"""Builds the table for one scheduled game of a match."""

import functools
import random
import secrets
import time
from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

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

DEFAULT_REASONS: Final = ("absence", "declined", "broken")


class Default(NamedTuple):
    """Why a seat forfeits a game without playing it."""

    reason: Literal["absence", "declined", "broken"]
    detail: str = ""


async def table_for(
    match: StoredMatch, scheduled: ScheduledGame, defaults: Mapping[int, Default] | None = None
) -> Table:
    """A table with its opening played. If some seats have `defaults`, it is over already."""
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
    entrants = [settings.entrants[each] for each in scheduled.entrants]
    setup = TableCreated(
        game=settings.game,
        keeps_secrets=game.facts.keeps_secrets,
        seats=tuple(
            replace(_seat(role, entrant, match.owner), clock=time_control(entrant.clock))
            for role, entrant in zip(game.facts.seats, entrants, strict=True)
        ),
        creator=match.owner,
        created=time.time(),
        start=opening.position,
        clock=time_control(settings.clock),
        # Anyone can enter another user in a match, so being absent must cost no rating.
        rated=settings.rated and not defaults,
        match=match_context,
    )
    table = await run_rules(game, Table.replay, derive_id(secrets.token_hex()), game, [setup])
    moves = (Moved(seat=game.player(table.state), move=move, book=True) for move in opening.moves)
    await run_steps(game, map(table.apply, moves), CpuShare())
    if defaults:
        table.apply(_lost_by_default(table, defaults))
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


def _lost_by_default(table: Table, defaults: Mapping[int, Default]) -> Ended:
    stake, seats, losers = table.game.facts.max_utility, range(len(table.seats)), tuple(defaults)
    reason, detail = defaults[losers[0]]
    if len(losers) == len(seats):
        nothing = (0.0,) * len(seats)
        return Ended(reason=reason, utilities=nothing, scores=nothing, by=losers, detail=detail)
    utilities = [-stake if seat in losers else stake for seat in seats]
    ending = endings.decided(table, table.state, utilities, reason, losers, detail)
    # Two who default at one table would otherwise each get a share for tying with the other.
    scores = (0.0 if seat in losers else score for seat, score in enumerate(ending.scores or ()))
    return replace(ending, scores=tuple(scores))
