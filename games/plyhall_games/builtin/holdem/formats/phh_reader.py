"""Reads PHH hand histories of no-limit hold'em. Each hand becomes a game of its own.

Money is counted in its smallest coin, so a hand with blinds of 0.25 and 0.50 has 25 and 50 chips.
"""

import contextlib
import re
import tomllib
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any, Final

from plyhall_games.builtin.holdem.dealer import new_hand
from plyhall_games.builtin.holdem.formats.phh_actions import amounts_in, moves_of
from plyhall_games.builtin.holdem.game import Holdem
from plyhall_games.builtin.holdem.hand import Stakes
from plyhall_games.builtin.holdem.notation import MAX_CHIPS, parse_stakes, stakes_text
from plyhall_games.builtin.holdem.structure import MAX_PLAYERS
from plyhall_games.core.errors import GameError, quoted
from plyhall_games.core.scores import scores_of
from plyhall_games.core.spec import normalise
from plyhall_games.core.text_files import BadFile, Source, numbered_lines
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record

_MAX_HAND_CHARACTERS: Final = 100_000
_MAX_DOTS: Final = 2_000
"""tomllib's memory grows with the square of the dots in a key."""
_MAX_DECIMALS: Final = 8
_BLINDS_IN_AN_UNKNOWN_STACK: Final = 1_000
_HEADING = re.compile(r"\s*\[[\w .'\"-]+\]\s*(#.*)?")
_KEY = re.compile(r"\s*(\w+)\s*=")
_PLACE = re.compile(r" \(at line (\d+), column \d+\)")


def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
    for line, text in _hands(path):
        if text.count(".") > _MAX_DOTS:
            yield line, BadFile(path, line, f"the hand has over {_MAX_DOTS:,} dots")
            continue
        try:
            table = tomllib.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            place = _PLACE.search(str(error))
            cause = f"this is not valid TOML: {_PLACE.sub('', str(error))[:200]}"
            yield line, BadFile(path, line + int(place[1]) - 1 if place else line, cause)
            continue
        try:
            yield line, _record({key.lower(): value for key, value in table.items()})
        except GameError as error:
            yield line, BadFile(path, line, str(error))


def _hands(path: Source) -> Iterator[tuple[int, str]]:
    """Each hand's text and first line. A heading or a second `variant` begins another hand."""
    lines: list[str] = []
    start, length, has_variant = 0, 0, False
    for number, line in numbered_lines(path):
        key = _KEY.match(line)
        is_variant = key is not None and key[1].lower() == "variant"
        is_heading = _HEADING.fullmatch(line) and not (lines and lines[-1].rstrip().endswith("="))
        if lines and (is_heading or (is_variant and has_variant)):
            yield start, "\n".join(lines)
            lines, length, has_variant = [], 0, False
        if lines or key:  # Anything before the first key is a title or a heading.
            start = start if lines else number
            lines.append(line)
            length, has_variant = length + len(line) + 1, has_variant or is_variant
        if length > _MAX_HAND_CHARACTERS:
            raise BadFile(path, start, f"the hand is over {_MAX_HAND_CHARACTERS:,} characters")
    if lines:
        yield start, "\n".join(lines)


def _record(table: dict[str, Any]) -> Record:
    if (variant := str(_field(table, "variant"))).upper() != "NT":
        raise GameError(f"only no-limit hold'em (NT) is read, and this is {quoted(variant)}")
    actions = _list(table, "actions")
    if not all(isinstance(action, str) for action in actions):
        raise GameError("each of the actions must be a string")
    stakes, scale = _stakes(table, amounts_in(actions))
    count = len(stakes.stacks)
    spec, start = normalise(f"holdem:hands=1,players={count}", Holdem.facts), stakes_text(stakes)
    moves, hand = moves_of(new_hand(parse_stakes(start, count)), actions, scale)
    names = _list(table, "players", count) if "players" in table else ()
    is_over = hand.stage == "over"
    return Record(
        format=RECORD_FORMAT,
        game=spec,
        players=list(map(str, names)) or [f"p{number}" for number in range(1, count + 1)],
        moves=list(map(Ply, moves)),
        start=start,
        scores=list(scores_of(hand.payoffs)) if is_over else None,
        utilities=list(map(float, hand.payoffs)) if is_over else None,
        reason=("showdown" if hand.shown else "the others folded") if is_over else None,
        table=_text(table, "table"),
        event=_text(table, "event"),
        round=_text(table, "hand"),
        time=_date(table),
    )


def _stakes(table: dict[str, Any], raises: list[Decimal]) -> tuple[Stakes, int]:
    """The stakes in chips, and how many chips make one unit of the file's money."""
    count = len(_list(table, "starting_stacks"))
    if not 2 <= count <= MAX_PLAYERS:
        raise GameError(f"hold'em here has 2 to {MAX_PLAYERS} players, and this hand has {count}")
    stacks, antes, blinds = (
        [_amount(key, value) for value in _list(table, key, count)]
        for key in ("starting_stacks", "antes", "blinds_or_straddles")
    )
    least_bet = _amount("min_bet", _field(table, "min_bet"))
    unknown = sum(raises) + sum(antes) + _BLINDS_IN_AN_UNKNOWN_STACK * least_bet
    stacks = [stack if stack.is_finite() else unknown for stack in stacks]
    if not all(stacks) or not least_bet:
        raise GameError("min_bet and each of the starting_stacks must be above 0")
    trims_antes = table.get("ante_trimming_status") is True
    if trims_antes:  # What nobody matches of an ante is returned before the deal.
        antes = [min(ante, sorted(antes)[-2]) for ante in antes]
    if count == 2:  # The small blind is listed first, and is the second player's.
        antes, blinds = antes[::-1], blinds[::-1]
    scale = _scale([*stacks, *antes, *blinds, least_bet, *raises])
    return Stakes(
        button=count - 1,
        stacks=tuple(int(stack * scale) for stack in stacks),
        blinds=tuple(int(abs(blind) * scale) for blind in blinds),
        antes=tuple(int(ante * scale) for ante in antes),
        big_blind=int(least_bet * scale),
        dead_antes=not trims_antes,
        out_of_turn=tuple(seat for seat, blind in enumerate(blinds) if blind < 0),
    ), scale


def _scale(amounts: list[Decimal]) -> int:
    for scale in (1, *(10**decimals for decimals in range(2, _MAX_DECIMALS + 1))):
        if all(amount * scale == int(amount * scale) for amount in amounts):
            return scale
    raise GameError(f"an amount has more than {_MAX_DECIMALS} decimal places")


def _amount(key: str, value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal) or Decimal(value).is_nan():
        raise GameError(f"{key} must hold numbers, not {quoted(str(value))}")
    least = -MAX_CHIPS if key == "blinds_or_straddles" else 0
    is_unknown_stack = key == "starting_stacks" and value == Decimal("inf")
    if not (least <= value <= MAX_CHIPS or is_unknown_stack):
        raise GameError(f"{key} must be from {least:,} to {MAX_CHIPS:,}")
    return Decimal(value)


def _field(table: dict[str, Any], key: str) -> Any:
    if key not in table:
        raise GameError(f"the hand has no {key}")
    return table[key]


def _list(table: dict[str, Any], key: str, count: int | None = None) -> list[Any]:
    if not isinstance(items := _field(table, key), list):
        raise GameError(f"{key} must be a list")
    if count not in (None, len(items)):
        raise GameError(f"{key} has {len(items)} items, for {count} players")
    return items


def _text(table: dict[str, Any], key: str) -> str | None:
    return str(table[key]) if key in table else None


def _date(table: dict[str, Any]) -> str | None:
    with contextlib.suppress(KeyError, TypeError, ValueError, OverflowError):
        return date(table["year"], table["month"], table["day"]).isoformat()
    return None
