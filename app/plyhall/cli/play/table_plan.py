"""Turns the flags of `play` into a request for a table."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from plyhall_clients.display.ai_strength import DEFAULT_LEVEL, default_opponent
from plyhall_clients.display.clock_parser import parse_clock
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import OpenRequest
from plyhall_clients.players.specs import PlayerSpec, parse_player, with_distinct_names
from plyhall_protocol.client import requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.types import FULL_STRENGTH, PlayerRequest

_SEAT_WORDS = {"first": 0, "second": 1}
_DEFAULT_LEVEL_ADVICE = (
    f"The AI plays at level {DEFAULT_LEVEL} of {FULL_STRENGTH}; "
    "choose another with --vs ai:level=N."
)
_EVEN_GAME_ADVICE = "An even game: the AI follows your results. To choose, add --vs ai:elo=N."
_FULL_STRENGTH_ADVICE = "The AI plays at full strength; for a weaker one, add --vs ai:level=N."


@dataclass(frozen=True)
class TablePlan:
    """The request that opens or joins a table, and the local programs that will play at it."""

    opener: OpenRequest
    programs: dict[str, PlayerSpec] = field(default_factory=dict)
    """The players that this client runs, by the names of their seats."""
    chooses_level: bool = False
    """Whether no opponent was named, so that the AI's strength depends on the game."""

    def seats_ai(self, seats: int) -> bool:
        """Whether the AI gets a seat, in a game that has this many."""
        opener = self.opener
        if not isinstance(opener, requests.Create):
            return False
        players = [*opener.seats, *[opener.fill] * (seats - len(opener.seats))]
        return any(each and each.kind == "ai" for each in players)

    def resolve(self, connection: Connection) -> tuple[OpenRequest, str | None]:
        """The request for this server, and what to say of the AI's strength."""
        opener = self.opener
        if not isinstance(opener, requests.Create):
            return opener, None
        if any(each.elo for each in opener.seats):
            connection.require(Feature.AI_ELO, "ai:elo")
        if not self.chooses_level:
            return opener, None
        name = opener.game.partition(":")[0].lower()
        game = next((each for each in connection.welcome.games if each.name == name), None)
        if game is None or (ai := default_opponent(game)) == opener.fill:
            return opener, _DEFAULT_LEVEL_ADVICE
        seats = tuple(ai if each.kind == "ai" else each for each in opener.seats)
        advice = _EVEN_GAME_ADVICE if ai.even else _FULL_STRENGTH_ADVICE
        return replace(opener, seats=seats, fill=ai), advice


def plan_table(
    game: str,
    opponents: list[str],
    seat: str | None,
    clock: str | None,
    position: str | None,
    *,
    invite: bool,
    seek: bool,
    rated: bool | None,
) -> TablePlan:
    time_control = parse_clock(clock, "m") if clock else None
    if seek:
        if opponents or invite or seat or position is not None:
            raise UserError("--seek cannot go with --vs, --invite, --seat or --position")
        return TablePlan(
            requests.Seek(game=game, clock=time_control, rated=rated is not False, view=True)
        )

    specs = with_distinct_names(list(map(parse_player, opponents)))
    players = list(map(_player, specs))
    fill = PlayerRequest("open") if invite else PlayerRequest("ai", level=DEFAULT_LEVEL)
    if players and players[-1].kind in ("ai", "random") and not invite:
        fill = players[-1]
    challenges = any(player.kind == "user" for player in players)
    index = _seat_index(seat or ("random" if invite or challenges else "first"))
    players += [fill] * ((index or 0) - len(players))
    players.insert(index or 0, PlayerRequest("me"))
    opener = requests.Create(
        game=game,
        seats=tuple(players),
        fill=fill,
        shuffle=index is None,
        clock=time_control,
        position=position,
        rated=challenges and position is None if rated is None else rated,
        private=invite,
        view=True,
    )
    return TablePlan(opener, _programs(specs), chooses_level=not (specs or invite))


def plan_join(table: str, opponents: list[str]) -> TablePlan:
    specs = with_distinct_names(list(map(parse_player, opponents)))
    return TablePlan(requests.Join(table=table, view=True), _programs(specs))


def _programs(specs: list[PlayerSpec]) -> dict[str, PlayerSpec]:
    return {_seat_name(spec): spec for spec in specs if spec.is_local}


def _seat_name(spec: PlayerSpec) -> str:
    return re.sub(r"[^!-~]", "_", spec.name)


def _player(spec: PlayerSpec) -> PlayerRequest:
    match spec.kind:
        case "ai" if spec.depth or spec.nodes:
            raise UserError(
                "depth and nodes are for matches; choose the AI by ai:level=N or ai:elo=N"
            )
        case "ai":
            return PlayerRequest(
                "ai", level=spec.level, elo=spec.elo, style=spec.style, threads=spec.threads
            )
        case "random":
            return PlayerRequest("random")
        case "user":
            return PlayerRequest("user", spec.name)
    return PlayerRequest("local", _seat_name(spec))


def _seat_index(text: str) -> int | None:
    """Parses `--seat`. `None` means a random seat."""
    word = text.lower()
    if word == "random":
        return None
    numbers = {str(index + 1): index for index in range(requests.MAX_SEATS)}
    if word not in (seats := _SEAT_WORDS | numbers):
        raise UserError(f"--seat is first, second, random or a number from 1, not {text!r}")
    return seats[word]
