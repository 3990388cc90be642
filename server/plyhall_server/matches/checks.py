"""Refuses a match that cannot be played, before its first game."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import AnyGame
from plyhall_protocol.client.matches import MAX_GAMES, Entrant, MatchSettings, Opening
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import ai_name, is_name, name_key, printable
from plyhall_protocol.time_controls import starting_time
from plyhall_protocol.types import Clock
from plyhall_server.common.cpu_quota import CpuShare, Steps
from plyhall_server.isolation.game import run_steps
from plyhall_server.live.time_manager import match_limits
from plyhall_server.matches.pairing import Schedule
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.table.ai_options import is_customised
from plyhall_server.table.setup import checked_start, find_game, time_control


def checked_settings(settings: MatchSettings) -> MatchSettings:
    spec, game = find_game(settings.game)
    seats = len(game.facts.seats)
    problem = (
        _entrant_problem(settings)
        or _format_problem(settings, seats)
        or _dice_problem(settings, game)
        or _move_limit_problem(settings, game)
    )
    if problem:
        raise RequestError(ErrorCode.BAD_REQUEST, problem)
    planned = Schedule(settings, seats).planned
    if planned > MAX_GAMES:
        raise RequestError(
            ErrorCode.LIMIT, f"that is {planned} games; a match has {MAX_GAMES} at most"
        )
    return replace(settings, game=spec)


def check_fair_use(settings: MatchSettings, ai_seconds_per_move: float) -> None:
    """Applies the limits that hold for everyone but the operator."""
    if settings.rated:
        # Its runner sets the clock and the openings, and connected bots accept any match.
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "only the server's operator can run a --rated match"
        )
    clocks = {each.clock or settings.clock for each in settings.entrants if each.kind == "ai"}
    max_seconds = max((_longest_search(each, settings) for each in clocks), default=0)
    if max_seconds > ai_seconds_per_move:
        raise RequestError(
            ErrorCode.LIMIT,
            f"the AI could think for {max_seconds:.0f} s on one move, and this server allows "
            f"{ai_seconds_per_move:.0f} s; shorten the clock or --timeout",
        )


def _longest_search(clock: Clock | None, settings: MatchSettings) -> float:
    # The last move of a period may take most of it.
    remaining, to_go = (starting_time(clock), 1 if clock.moves else None) if clock else (0, None)
    limits = match_limits(time_control(clock), remaining, settings.move_timeout, 0, to_go)
    return max(limits.seconds or 0, clock.period if clock else 0)


def entrant_named(match: StoredMatch, wanted: str) -> Entrant | None:
    """The entrant that is called `wanted`, with or without `OWNER/`."""
    for entrant in match.settings.entrants:
        if name_key(wanted) in map(name_key, (entrant.name, f"{match.owner}/{entrant.name}")):
            return entrant
    return None


async def checked_book(game: AnyGame, book: list[Opening], share: CpuShare) -> list[Opening]:
    """The same openings, in the game's own spelling."""
    checked: list[Opening] = []

    def steps() -> Steps:
        for opening in book:
            yield from _check_opening(game, opening, checked.append)

    try:
        await run_steps(game, steps(), share)
    except (RequestError, InvalidMove) as error:
        message = f"opening {len(checked) + 1}: {error}"
        raise RequestError(ErrorCode.INVALID_POSITION, message) from None
    return checked


def _check_opening(game: AnyGame, opening: Opening, keep: Callable[[Opening], None]) -> Steps:
    if opening.moves and game.facts.hidden_information:
        raise InvalidMove("chosen moves would give away hidden cards")
    start = checked_start(game, opening.position)
    state = game.initial_state() if start is None else game.parse_position(start)
    moves = []
    for text in opening.moves:
        action = game.parse_move(state, text)
        moves.append(game.move_text(state, action))
        state = game.successor(state, action)
        yield
    if game.is_end(state):
        raise InvalidMove("it ends the game")
    keep(Opening(start, tuple(moves)))
    yield


def _entrant_problem(settings: MatchSettings) -> str | None:
    for entrant in settings.entrants:
        if printable(entrant.name) != entrant.name:
            return f"{entrant.name!r} cannot be a player's name: it has control characters"
        if entrant.clock and not settings.clock:
            return f"{entrant.name} has a clock, so the match needs one for the others"
        if entrant.fault and (entrant.kind != "local" or printable(entrant.fault) != entrant.fault):
            return "only a local player can have a fault, which is one line of text"
        if entrant.kind == "user" and not is_name(entrant.name):
            return f"no user can be named {entrant.name!r}"
    ((name, count),) = Counter(name_key(each.name) for each in settings.entrants).most_common(1)
    if count > 1:
        return f"two players are named {name}; tell them apart with name="
    standard = [
        (each.kind, ai_name(each.level, each.style, each.elo))
        for each in settings.entrants
        if each.kind in ("ai", "random") and not is_customised(each)
    ]
    if settings.rated and len(set(standard)) < len(standard):
        return "a rated match cannot set one of the server's players against itself"
    return None


def _dice_problem(settings: MatchSettings, game: AnyGame) -> str | None:
    if settings.mirror_dice and not game.facts.chance:
        return f"{settings.game} has no dice to mirror; leave out --mirror-dice"
    if settings.mirror_dice and game.facts.hidden_information and not as_betting_game(game):
        return "one game would give away the hidden cards of the next; leave out --mirror-dice"
    if settings.mirror_dice and settings.rated:
        return "a player can foresee mirrored dice, so give either --mirror-dice or --rated"
    return None


def _move_limit_problem(settings: MatchSettings, game: AnyGame) -> str | None:
    if settings.adjudication.max_plies and (poker := as_betting_game(game)) and poker.hands:
        return "a draw at --max-plies would wipe out the chips won; play fewer hands instead"
    return None


def _format_problem(settings: MatchSettings, seats: int) -> str | None:
    count = len(settings.entrants)
    if count < max(seats, 2):
        return f"a match at {settings.game} needs {max(seats, 2)} players at least, not {count}"
    if settings.format == "swiss" and seats != 2:
        return "a Swiss is for games with two seats"
    if settings.sprt and (count != 2 or seats != 2 or settings.format == "swiss"):
        return "an SPRT compares exactly two players, at a game with two seats"
    if settings.sprt and settings.sprt.elo0 >= settings.sprt.elo1:
        return "the first Elo bound of an SPRT must be below the second"
    if settings.rated and seats < 2:
        return "a game with one seat cannot be rated"
    return None
