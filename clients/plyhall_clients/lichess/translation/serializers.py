"""Builds Lichess's JSON objects for challenges and games."""

from collections.abc import Sequence
from urllib.parse import quote

from plyhall_clients.lichess.translation import mapping
from plyhall_clients.lichess.translation.mapping import COLOURS, Json, milliseconds
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_protocol.client.replies import Update
from plyhall_protocol.time_controls import starting_time
from plyhall_protocol.types import TableInfo

DECLINE_REASONS = {
    "generic": "I am not accepting challenges now.",
    "later": "Ask me again later.",
    "toofast": "That clock is too fast for me.",
    "tooslow": "That clock is too slow for me.",
    "timecontrol": "I do not play with that clock.",
    "rated": "I play only rated games.",
    "casual": "I play only casual games.",
    "standard": "I play only standard chess.",
    "variant": "I do not play that variant.",
    "nobot": "I do not play bots.",
    "onlybot": "I play only bots.",
}
_PERF_ICON = "♘"  # Lichess sends a character of its own font.
_STATUS_IDS = {
    "started": 20,
    "aborted": 25,
    "mate": 30,
    "resign": 31,
    "stalemate": 32,
    "timeout": 33,
    "draw": 34,
    "outoftime": 35,
}


def table_url(site: str, table: str) -> str:
    return f"{site}/#/table/{table}"


def user_url(site: str, name: str) -> str:
    return f"{site}/#/player/{quote(name, safe='')}"


def open_challenge(challenge: Json) -> Json:
    """A challenge to anyone. Its maker has a seat, so every link leads to the other one."""
    links = dict.fromkeys(("urlWhite", "urlBlack"), challenge["url"])
    return challenge | links | {"open": {}}


def challenge(info: TableInfo, challenger: int, users: UserCache, site: str) -> Json:
    """A challenge. `challenger` is a seat, and `site` is the address of the server's web page."""
    challenged, conditions = info.seats[1 - challenger], _conditions(info)
    return {
        **conditions,
        "perf": conditions["perf"] | {"icon": _PERF_ICON},
        "url": table_url(site, info.table),
        "status": "created",
        "challenger": users.player(info.seats[challenger], info.game),
        "destUser": users.player(challenged, info.game) if challenged.name else None,
        "timeControl": mapping.time_control(info.clock),
        "color": COLOURS[challenger],
        "finalColor": COLOURS[challenger],
        **({"initialFen": info.start} if mapping.initial_fen(info) != "startpos" else {}),
    }


def game_full(info: TableInfo, state: Json, users: UserCache) -> Json:
    clock: Json = {}
    if info.clock and mapping.is_real_time(info.clock):
        initial, increment = starting_time(info.clock), mapping.increment_of(info.clock)
        clock = {"clock": {"initial": milliseconds(initial), "increment": milliseconds(increment)}}
    elif info.clock:
        clock = {"daysPerTurn": mapping.time_control(info.clock)["daysPerTurn"]}
    return {
        "type": "gameFull",
        **_conditions(info),
        "createdAt": milliseconds(info.created),
        "white": users.player(info.seats[0], info.game),
        "black": users.player(info.seats[1], info.game),
        "initialFen": mapping.initial_fen(info),
        **clock,
        "state": state,
    }


def game_state(
    info: TableInfo, update: Update, moves: Sequence[str], clocks: Sequence[float] | None
) -> Json:
    times = (
        [milliseconds(each) for each in clocks] if clocks else [mapping.NO_CLOCK_MILLISECONDS] * 2
    )
    white, black = (mapping.increment_of(info.clock_of(seat)) for seat in (0, 1))
    return {
        "type": "gameState",
        "moves": " ".join(moves),
        "wtime": times[0],
        "btime": times[1],
        "winc": milliseconds(white),
        "binc": milliseconds(black),
        **mapping.outcome(update.result),
        **{
            "wb"[seat] + offer.kind: True
            for offer in update.offers
            if offer.kind in ("draw", "takeback")
            for seat in offer.seats
        },
    }


def player_game(info: TableInfo, update: Update, moves: Sequence[str], users: UserCache) -> Json:
    """A game from one player's side, for `gameStart` and `gameFinish`."""
    seat, result = update.seat or 0, update.result
    opponent = users.player(info.seats[1 - seat], info.game)
    opponent["username"] = opponent.pop("name")
    if "aiLevel" in opponent:
        opponent["ai"] = opponent.pop("aiLevel")
    game = {
        **overview(info, update, moves),
        "gameId": info.table,
        "fullId": info.table,
        "color": COLOURS[seat],
        "hasMoved": len(moves) > (update.to_move == seat),
        "isMyTurn": bool(update.legal),
        "opponent": opponent,
        "compat": {"bot": True, "board": True},
    }
    if update.clocks:
        game["secondsLeft"] = int(update.clocks[seat])
    if result and result.rating_changes:
        game["ratingDiff"] = round(result.rating_changes[seat])
    return game


def now_playing(game: Json) -> Json:
    """A `player_game` as the list of ongoing games has it."""
    no_clock = {"secondsLeft": mapping.NO_CLOCK_SECONDS}
    return no_clock | game | {"status": game["status"]["name"]}


def players(info: TableInfo, users: UserCache) -> Json:
    seated = zip(COLOURS, (users.player(seat, info.game) for seat in info.seats), strict=True)
    return {colour: {"user": player, "rating": player["rating"]} for colour, player in seated}


def overview(info: TableInfo, update: Update, moves: Sequence[str]) -> Json:
    outcome = mapping.outcome(update.result)
    return {
        **_conditions(info),
        **outcome,
        "perf": mapping.perf(info),
        "status": {"id": _STATUS_IDS[outcome["status"]], "name": outcome["status"]},
        "source": mapping.source(info),
        "createdAt": milliseconds(info.created),
        "fen": update.position,
        "lastMove": moves[-1] if moves else "",
        "turns": len(moves),
        "player": COLOURS[" b " in (update.position or "")],
    }


def chat_line(name: str, text: str) -> Json:
    return {"type": "chatLine", "room": "player", "username": name, "text": text}


def _conditions(info: TableInfo) -> Json:
    perf = mapping.perf(info)
    return {
        "id": info.table,
        "variant": mapping.variant(info),
        "rated": info.rated,
        "speed": mapping.speed(info.clock),
        "perf": {"name": perf[0].upper() + perf[1:]},
    }
