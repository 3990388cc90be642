"""The forms that clients send. The same fields may come as a form, as JSON or in the query."""

from typing import Annotated, Literal, TypeVar
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web
from msgspec import Meta, Struct, field

from plyhall_clients.lichess.errors import ApiError
from plyhall_clients.lichess.translation.mapping import (
    CHESS,
    GAMES_BY_VARIANT,
    SECONDS_PER_DAY,
    START,
)
from plyhall_protocol.client import requests
from plyhall_protocol.types import FULL_STRENGTH, Clock, Level, PlayerRequest, Text

_Form = TypeVar("_Form", bound=Struct)
_Seconds = Annotated[float, Meta(ge=0, le=SECONDS_PER_DAY)]
_Days = Annotated[int, Meta(ge=1, le=30)]


class ChallengeForm(Struct):
    rated: bool = False
    limit: _Seconds | None = field(default=None, name="clock.limit")
    increment: _Seconds | None = field(default=None, name="clock.increment")
    days: _Days | None = None
    color: Literal["white", "black", "random"] = "random"
    variant: str = "standard"
    fen: Text = "startpos"
    level: Level = FULL_STRENGTH
    keep_alive: bool = field(default=False, name="keepAliveStream")

    def against(self, opponent: PlayerRequest) -> requests.Create:
        game = _game(self.variant)
        # In Chess960 the standard array is a choice like any other.
        is_usual_start = self.fen == "startpos" or (self.fen, game) == (START, CHESS)
        return requests.Create(
            game=game,
            seats=(opponent, PlayerRequest("me"))
            if self.color == "black"
            else (PlayerRequest("me"), opponent),
            shuffle=self.color == "random",
            clock=_clock(self.limit, self.increment, self.days),
            position=None if is_usual_start else self.fen,
            rated=self.rated,
        )


class SeekForm(Struct):
    rated: bool = False
    time: Annotated[float, Meta(ge=0, le=SECONDS_PER_DAY / 60)] | None = None
    increment: _Seconds | None = None
    days: _Days | None = None
    variant: str = "standard"

    def seek(self) -> requests.Seek:
        game = _game(self.variant)
        clock = _clock(self.time and 60 * self.time, self.increment, self.days)
        return requests.Seek(game=game, clock=clock, rated=self.rated)


class DeclineForm(Struct):
    reason: str = "generic"


class ChatForm(Struct):
    text: str


class ListForm(Struct):
    nb: Annotated[int, Meta(ge=0)] = 1000
    ids: str = ""


class ExportForm(Struct, rename="camel"):
    """What to include in an exported game."""

    moves: bool = True
    tags: bool = True
    clocks: bool = True
    evals: bool = True
    pgn_in_json: bool = False
    last_fen: bool = False


class UserGamesForm(ExportForm):
    """Which of a user's games to export. Times are in milliseconds."""

    clocks: bool = False
    evals: bool = False
    since: int = 0
    until: int | None = None
    max: Annotated[int, Meta(ge=1)] | None = None
    vs: str | None = None
    rated: bool | None = None
    perf_type: str | None = None
    color: Literal["white", "black"] | None = None
    ongoing: bool = False
    finished: bool = True
    sort: Literal["dateAsc", "dateDesc"] = "dateDesc"


async def read_form(request: web.Request, kind: type[_Form]) -> _Form:
    """Parses a request's fields. Null and empty ones count as missing; unknown ones are ignored."""
    try:
        fields = {**request.query, **_fields(request.content_type, await request.read())}
        given = {name: value for name, value in fields.items() if value not in (None, "")}
        return msgspec.convert(given, kind, strict=False)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise ApiError(400, str(error).replace("`$.", "`")[:200]) from None


def _fields(content_type: str, body: bytes) -> dict[str, object]:
    if content_type != "application/json":
        return dict(parse_qsl(body.decode(errors="replace")))
    fields = msgspec.json.decode(body or b"{}", type=dict[str, object])
    clock = fields.get("clock")
    nested = clock if isinstance(clock, dict) else {}
    return fields | {f"clock.{name}": value for name, value in nested.items()}


def _game(variant: str) -> str:
    if variant not in GAMES_BY_VARIANT:
        raise ApiError(
            400, f"only standard chess and chess960 are played here, not {variant[:30]!r}"
        )
    return GAMES_BY_VARIANT[variant]


def _clock(limit: float | None, increment: float | None, days: int | None) -> Clock | None:
    """Converts a Lichess clock. One such as 0+2 starts with its increment, not with nothing."""
    if limit is None and increment is None:
        return Clock(per_move=days * SECONDS_PER_DAY) if days else None
    if not (base := limit or increment):
        raise ApiError(400, "a clock needs a limit or an increment above 0")
    return Clock(base, increment or 0)
