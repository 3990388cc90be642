"""Turns the flags of `match` into settings, players and a book, or says what is wrong with them."""

import hashlib
import math
import random
import secrets
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from plyhall.cli.common.entrants import read_entrants
from plyhall.cli.match.adjudication import AdjudicationFlags, adjudication_for
from plyhall_ai.engine import openings
from plyhall_clients.display.clock_parser import parse_clock
from plyhall_clients.errors import UserError
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.text_files import BadFile
from plyhall_protocol.client import matches
from plyhall_protocol.client.matches import Entrant, MatchSettings, Opening, Sprt
from plyhall_protocol.text import NAME_RULE, is_name
from plyhall_protocol.types import Clock

_DEFAULT_TWO_PLAYER_GAMES = 10
_MAX_SPRT_GAMES = 10_000
_MAX_RANDOM_OPENINGS = 5_000
_MOVETIME_MARGIN = 0.25
# When no limit is asked for, engines move quickly, and a slower bot does not lose on time.
_DEFAULT_MOVETIME, _DEFAULT_MARGIN = 0.1, 10.0


@dataclass(frozen=True, kw_only=True)
class MatchFlags:
    """The flags of `match` that decide which games are played."""

    game: str
    players: list[str]
    roster: Path | None
    games: int | None
    format: Literal["round-robin", "gauntlet", "swiss"]
    rounds: int | None
    movetime: float | None
    tc: str | None
    depth: int | None
    nodes: int | None
    margin: float | None
    timeout: float
    book: Path | None
    book_plies: int | None
    no_book: bool
    adjudicate: AdjudicationFlags
    max_plies: int | None
    sprt: str | None
    rated: bool
    mirror_dice: bool
    fresh_deals: bool
    seed: int | None
    name: str | None


@dataclass(frozen=True)
class MatchPlan:
    """A checked match, ready to send to the server."""

    name: str
    settings: MatchSettings
    players: list[PlayerSpec]
    openings_wanted: int
    make_book: Callable[[], list[Opening]]
    """Builds the openings. It may take seconds, and a resumed match never needs it."""
    may_resize: bool = False
    """Whether the length was given, and so is meant to replace that of a match which is resumed."""


def plan_match(flags: MatchFlags) -> MatchPlan:
    spec, players = canonical_spec(flags.game), _players(flags)
    seats = len(load_game(spec).facts.seats)
    name = flags.name or f"{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(2)}"
    if not is_name(name):
        raise UserError(f"{name!r} cannot be a match's name, which is {NAME_RULE}")
    if flags.rounds and flags.format != "swiss":
        raise UserError("--rounds is for --format swiss; use --games for the other formats")
    is_swiss = flags.format == "swiss"
    rounds = flags.rounds or math.ceil(math.log2(len(players))) if is_swiss else 1
    default_games = _DEFAULT_TWO_PLAYER_GAMES if len(players) == 2 else seats
    games = flags.games or (_MAX_SPRT_GAMES if flags.sprt else default_games)
    # The seed comes from the name, so that the same command resumes with the same openings.
    seed = zlib.crc32(name.lower().encode()) if flags.seed is None else flags.seed
    wanted = rounds * math.ceil(games / seats)
    digest, make_book = _book(flags, spec, wanted, seed)
    clock, margin = _timing(flags, players)
    adjudication = adjudication_for(load_game(spec).facts, flags.adjudicate)
    settings = MatchSettings(
        game=spec,
        entrants=tuple(map(_entrant, players)),
        games=games,
        format=flags.format,
        rounds=rounds,
        clock=clock,
        margin=margin if flags.margin is None else flags.margin,
        move_timeout=flags.timeout,
        seed=seed,
        book=digest,
        adjudication=msgspec.structs.replace(adjudication, max_plies=flags.max_plies),
        sprt=_sprt(flags.sprt) if flags.sprt else None,
        rated=flags.rated,
        mirror_dice=_mirrors_chance(flags, spec),
    )
    return MatchPlan(name, settings, players, wanted, make_book, bool(flags.games or flags.rounds))


def _mirrors_chance(flags: MatchFlags, spec: str) -> bool:
    """Poker is played in duplicate unless a player who remembers the cards could profit."""
    if flags.mirror_dice and flags.fresh_deals:
        raise UserError("give either --mirror-dice or --fresh-deals")
    is_poker = as_betting_game(load_game(spec)) is not None
    return flags.mirror_dice or (is_poker and not (flags.fresh_deals or flags.rated))


def _players(flags: MatchFlags) -> list[PlayerSpec]:
    players = read_entrants(flags.players, flags.roster)
    if not 2 <= len(players) <= matches.MAX_ENTRANTS:
        raise UserError(f"a match takes 2 to {matches.MAX_ENTRANTS} players, as in: ai random")
    return [
        replace(each, depth=each.depth or flags.depth, nodes=each.nodes or flags.nodes)
        if each.kind in ("ai", "uci")
        else each
        for each in players
    ]


def _entrant(player: PlayerSpec) -> Entrant:
    match player.kind:
        case "ai":
            return Entrant(
                player.name,
                "ai",
                player.level,
                player.depth,
                player.nodes,
                style=player.style,
                threads=player.threads,
                clock=player.clock,
                elo=player.elo,
            )
        case "random":
            return Entrant(player.name, "random")
        case "user":
            return Entrant(player.name, "user", clock=player.clock)
    return Entrant(player.name, "local", fingerprint=player.fingerprint(), clock=player.clock)


def _timing(flags: MatchFlags, players: list[PlayerSpec]) -> tuple[Clock | None, float]:
    """The clock of the players that have none of their own, and the usual margin."""
    if flags.tc and flags.movetime:
        raise UserError("give either --tc or --movetime")
    clock = Clock(per_move=flags.movetime) if flags.movetime else None
    clock = parse_clock(flags.tc, "s") if flags.tc else clock
    searchers = [each for each in players if not (each.clock or each.has_own_limit)]
    if clocks := list(filter(None, [clock, *(each.clock for each in players)])):
        if not clock and (unlimited := [e for e in searchers if e.kind in ("ai", "uci", "gtp")]):
            raise UserError(f"{unlimited[0].name} needs a clock too; give it tc=, or add --tc")
        margin = _MOVETIME_MARGIN if any(each.per_move for each in clocks) else 0.0
        return clock or Clock(per_move=flags.timeout), margin
    if any(each.kind in ("ai", "uci") for each in searchers):
        return Clock(per_move=_DEFAULT_MOVETIME), _DEFAULT_MARGIN
    return None, 0.0


def _sprt(text: str) -> Sprt:
    try:
        numbers = list(map(float, text.split(",")))
        if len(numbers) not in (2, 4):
            raise ValueError
        return msgspec.convert(dict(zip(Sprt.__struct_fields__, numbers, strict=False)), Sprt)
    except ValueError:
        raise UserError(
            f"--sprt takes two Elo bounds, and perhaps two risks, as in 0,5,0.05,0.05; not {text!r}"
        ) from None


def _book(
    flags: MatchFlags, spec: str, wanted: int, seed: int
) -> tuple[str, Callable[[], list[Opening]]]:
    """A digest of the openings, and how to get them."""
    if flags.book and flags.no_book:
        raise UserError("give either --book or --no-book")
    if flags.book_plies and not flags.book:
        raise UserError("--book-plies cuts the games of a --book; name one")
    if flags.book:
        from plyhall_games.position_files import read_book

        lines = list(dict.fromkeys(read_book(flags.book, spec, flags.book_plies)))
        random.Random(seed).shuffle(lines)
        book = [Opening(*line) for line in lines[: min(wanted, matches.MAX_OPENINGS)]]
        if any(len(opening.moves) > matches.MAX_OPENING_PLIES for opening in book):
            cause = f"an opening is over {matches.MAX_OPENING_PLIES} plies"
            raise BadFile(flags.book, None, f"{cause}; --book-plies N takes the start of each")
        return hashlib.sha256(msgspec.json.encode(book)).hexdigest()[:32], lambda: book
    if flags.no_book or not openings.can_vary(load_game(spec)):
        return "", list
    count = min(wanted, _MAX_RANDOM_OPENINGS)
    return "random", lambda: [
        Opening(moves=moves) for moves in openings.random_openings(spec, count, seed)
    ]
