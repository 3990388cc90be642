"""Builds the table for one scheduled game of a match."""

import random
import secrets
import time

import msgspec

from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame
from plyhall_protocol.client.matches import Entrant, Opening
from plyhall_protocol.text import name_key
from plyhall_server.common.ids import derive_id
from plyhall_server.matches.pairing import ScheduledGame
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.table import chance, endings
from plyhall_server.table.ai_options import ai_seat
from plyhall_server.table.events import Adjudication, Ended, MatchContext, Moved, Seat, TableCreated
from plyhall_server.table.setup import time_control
from plyhall_server.table.state import Table


def table_for(match: StoredMatch, scheduled: ScheduledGame, absent: tuple[int, ...] = ()) -> Table:
    """A table with its opening played. If seats are `absent`, it is over: they have forfeited."""
    settings, game = match.settings, load_game(match.settings.game)
    opening = _opening(match, game, scheduled.opening)
    match_context = MatchContext(
        match=match.id,
        name=match.name,
        game_number=scheduled.number,
        seed=settings.seed,
        margin=settings.margin,
        move_timeout=settings.patience,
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
    table = Table.replay(derive_id(secrets.token_hex()), game, [setup])
    for move in opening.moves:
        table.apply(Moved(seat=game.player(table.state), move=move, book=True))
    if absent:
        table.apply(_absence(table, absent))
    return table


def _opening(match: StoredMatch, game: AnyGame, number: int) -> Opening:
    """From the book, or else from the game's starts in an order that the match's seed fixes."""
    if match.book:
        return match.book[number % len(match.book)]
    starts = list(game.start_positions())
    random.Random(match.settings.seed).shuffle(starts)
    return Opening(starts[number % len(starts)]) if starts else Opening()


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
