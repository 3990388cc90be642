"""Draws, takebacks, adjourning and resuming, which need every seat's consent."""

from plyhall_games.core.concessions import predates_concessions
from plyhall_games.core.game import AnyGame
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.table import clocks, endings
from plyhall_server.table.commands import Answer, Offer
from plyhall_server.table.events import (
    Adjourned,
    Declined,
    Event,
    Offered,
    OfferKind,
    Resumed,
    TableCreated,
    TookBack,
)
from plyhall_server.table.state import Table

_MAX_SCORE_FOR_AI_DRAW = -50
_KINDS_IN_PLAY: tuple[OfferKind, ...] = "draw", "takeback", "adjourn"
# No move separates these, so without a limit they could fill a log, which aborts its game.
_MAX_RESUME_OFFERS = 500


def kinds_allowed(setup: TableCreated, game: AnyGame) -> tuple[OfferKind, ...]:
    return tuple(kind for kind in _KINDS_IN_PLAY if not _why_never_allowed(setup, game, kind))


def propose(table: Table, offer: Offer, now: float) -> list[Event]:
    seat, kind = offer.seat, offer.kind
    if seat in table.offers.get(kind, ()):
        return []
    if kind in table.offers:
        return _consent(table, seat, kind, now)
    if reason := _why_not_now(table, seat, kind):
        raise RequestError(ErrorCode.NOT_ALLOWED, reason)
    for other, occupant in enumerate(table.seats):
        if occupant.kind != "user" and not _server_consents(table, other, kind):
            return [Offered(seat=seat, kind=kind), Declined(seat=other, kind=kind)]
    return _consent(table, seat, kind, now)


def answer(table: Table, reply: Answer, now: float) -> list[Event]:
    if reply.kind not in table.offers:
        raise RequestError(ErrorCode.NOT_ALLOWED, f"there is no {reply.kind} offer to answer")
    if not reply.accept:
        return [Declined(seat=reply.seat, kind=reply.kind)]
    return (
        []
        if reply.seat in table.offers[reply.kind]
        else _consent(table, reply.seat, reply.kind, now)
    )


def _consent(table: Table, seat: int, kind: OfferKind, now: float) -> list[Event]:
    agreed = (*table.offers.get(kind, ()), seat)
    users = {index for index in table.seats_in_play() if table.seats[index].kind == "user"}
    if users.difference(agreed):
        return [Offered(seat=seat, kind=kind)]
    if kind == "draw":
        return [endings.drawn(table, table.state, "agreement")]
    if kind == "adjourn":
        return [Adjourned(clocks=clocks.clocks_to_resume_with(table, now))]
    if kind == "resume":
        return [Resumed()]
    movers = [move.seat for move in reversed(table.moves())]
    return [TookBack(plies=movers.index(agreed[0]) + 1)]


def _why_never_allowed(setup: TableCreated, game: AnyGame, kind: OfferKind) -> str | None:
    """Why such an offer can never be made at a table, if that is so."""
    facts = game.facts
    if setup.match:
        return "a match game is played out"
    if setup.tournament and kind != "draw":
        return "in a tournament, only a draw can be offered"
    if kind == "draw" and not facts.zero_sum:
        return f"{facts.name} has no draws"
    if kind == "draw" and facts.concessions and not predates_concessions(game):
        return f"{facts.name} has no draws; you can concede instead"
    if kind == "takeback" and (facts.chance or facts.hidden_information):
        return "a takeback would show you dice or cards early"
    if kind == "adjourn" and setup.is_correspondence:
        return "a game with days for each move waits without being adjourned"
    if (
        kind == "adjourn"
        and sum(seat.kind == "user" and not seat.local for seat in setup.seats) < 2
    ):
        return "adjourning is for games between people"
    return None


def _why_not_now(table: Table, seat: int, kind: OfferKind) -> str | None:
    if reason := _why_never_allowed(table.setup, table.game, kind):
        return reason
    if kind in ("adjourn", "resume"):
        return _why_not_adjourn_or_resume(table, seat, kind)
    if kind == "takeback" and table.adjourned:
        return "the game is adjourned; resume it first"
    if len(table.seats_in_play()) < len(table.seats):
        return f"there is no {kind} once a player has finished or left"
    if (seat, kind) in table.proposed_this_turn:
        return f"you have already offered a {kind} this turn"
    if kind == "takeback" and not table.moves_made[seat]:
        return "you have no move to take back"
    return None


def _why_not_adjourn_or_resume(table: Table, seat: int, kind: OfferKind) -> str | None:
    if seat not in table.seats_in_play():
        return "your place is settled; watch the rest, or go"
    if table.adjourned != (kind == "resume"):
        return "the game is adjourned already" if table.adjourned else "the game is not adjourned"
    if kind == "adjourn" and (seat, kind) in table.proposed_this_turn:
        return "you have already asked to adjourn this turn"
    if table.resume_offers >= _MAX_RESUME_OFFERS:
        return f"a game can have {_MAX_RESUME_OFFERS} offers to resume"
    return None


def _server_consents(table: Table, seat: int, kind: OfferKind) -> bool:
    if kind in ("adjourn", "resume"):
        return True
    if kind == "takeback":
        return not table.setup.rated
    if table.game.facts.hidden_information:
        return False  # An answer that followed its score would give its cards away.
    latest = next((move.evaluation for move in reversed(table.moves()) if move.seat == seat), None)
    return bool(latest and (latest.win_in == 0 or latest.score <= _MAX_SCORE_FOR_AI_DRAW))
