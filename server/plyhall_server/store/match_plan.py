"""A match's settings and book, as they are stored. These types outlive the wire's.

A field that the wire gains is added here with a default that means what older matches meant.
"""

from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from plyhall_protocol.client import matches as wire
from plyhall_server.table.events import Adjudication, Stored, TimeControl

PLAN_FORMAT: Final = 1


class Entrant(Stored, frozen=True, kw_only=True):
    name: str
    kind: str
    level: int
    threads: int
    style: str | None = None
    depth: int | None = None
    nodes: int | None = None
    fingerprint: str = ""
    clock: TimeControl | None = None
    fault: str = ""
    elo: int | None = None


class Sprt(Stored, frozen=True, kw_only=True):
    elo0: float
    elo1: float
    alpha: float
    beta: float


class Settings(Stored, frozen=True, kw_only=True):
    game: str
    entrants: tuple[Entrant, ...]
    games: int
    format: str
    rounds: int
    margin: float
    move_timeout: float = msgspec.field(name="patience")
    seed: int
    adjudication: Adjudication
    clock: TimeControl | None = None
    book: str = ""
    sprt: Sprt | None = None
    rated: bool = False
    mirror_dice: bool = False
    first_games: int = 0
    """What `games` was at the start, if it has been changed since."""
    ended: bool = False


class Opening(Stored, frozen=True, kw_only=True):
    position: str | None = None
    moves: tuple[str, ...] = ()


class Plan(NamedTuple):
    """A match's stored settings and book, in the wire's types."""

    settings: wire.MatchSettings
    book: list[wire.Opening]
    first_games: int = 0
    ended: bool = False


def encode_plan(plan: Plan) -> tuple[str, str]:
    settings = msgspec.convert(plan.settings, Settings, from_attributes=True)
    settings = replace(settings, first_games=plan.first_games, ended=plan.ended)
    book = msgspec.convert(plan.book, list[Opening], from_attributes=True)
    return msgspec.json.encode(settings).decode(), msgspec.json.encode(book).decode()


def decode_plan(settings: str, book: str) -> Plan:
    stored_settings = msgspec.json.decode(settings, type=Settings)
    stored_book = msgspec.json.decode(book, type=list[Opening])
    return Plan(
        msgspec.convert(stored_settings, wire.MatchSettings, from_attributes=True),
        msgspec.convert(stored_book, list[wire.Opening], from_attributes=True),
        stored_settings.first_games,
        stored_settings.ended,
    )
