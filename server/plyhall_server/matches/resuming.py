"""Decides whether a match may go on with the settings asked for. Only its length can change."""

import msgspec
from msgspec.structs import replace

from plyhall_protocol.client.matches import MAX_OPENINGS, Entrant, MatchSettings, Opening
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.store.queries.matches import StoredMatch


def resumed(stored: StoredMatch, asked: StoredMatch, *, may_resize: bool) -> StoredMatch:
    """The match to go on with, which is `stored` itself unless it is resized."""
    old, new = stored.settings, asked.settings
    if not may_resize or (old.games, old.rounds) == (new.games, new.rounds):
        _check_same(stored.name, old, new)
        return stored
    if old.format == new.format == "swiss" and (old.games != new.games or new.rounds < old.rounds):
        message = "a Swiss can only be given more --rounds, or be ended with --end"
        raise RequestError(ErrorCode.CONFLICT, message)
    # A book's digest covers only the openings that the match's length needs.
    digest = new.book if old.book and new.book else old.book
    settings = replace(old, games=new.games, rounds=new.rounds, book=digest)
    _check_same(stored.name, settings, new)
    if new.book and not asked.book:
        raise RequestError(ErrorCode.BOOK_NEEDED, "send the openings for the new length first")
    if old.book != new.book and any(a != b for a, b in zip(stored.book, asked.book, strict=False)):
        raise _conflict(stored.name, "other settings: book")
    return stored._replace(
        settings=settings,
        book=_extended(stored.book, asked.book),
        first_games=stored.first_games or old.games,
        ended=False,
    )


def _extended(book: list[Opening], more: list[Opening]) -> list[Opening]:
    """Random openings differ with their number, so the old ones are kept in their places."""
    known = set(book)
    extended = book + [opening for opening in more if opening not in known]
    return extended[: min(max(len(book), len(more)), MAX_OPENINGS)]


def _check_same(name: str, stored: MatchSettings, asked: MatchSettings) -> None:
    """Refuses other settings, which would measure something else."""
    stored, asked = (
        replace(each, entrants=tuple(map(_comparable, each.entrants))) for each in (stored, asked)
    )
    if stored == asked:
        return
    cause = "other settings: " + ", ".join(
        field.name
        for field in msgspec.structs.fields(stored)
        if getattr(stored, field.name) != getattr(asked, field.name)
    )
    for old, new in zip(stored.entrants, asked.entrants, strict=False):
        if old != new and old == replace(new, fault=old.fault):
            cause = f"{old.name} {'broken' if old.fault else 'working'}"
        elif old != new and old == replace(new, fingerprint=old.fingerprint, fault=old.fault):
            cause = f"another build of {old.name}, or other options for it"
    raise _conflict(name, cause)


def _comparable(entrant: Entrant) -> Entrant:
    """The same fault may be worded differently each time."""
    return replace(entrant, fault="broken") if entrant.fault else entrant


def _conflict(name: str, cause: str) -> RequestError:
    message = f"match {name} was begun with {cause}; choose a new --name"
    return RequestError(ErrorCode.CONFLICT, message)
