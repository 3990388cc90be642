"""Positions as text: GNU Backgammon's position id, then the dice, then the seat if it is Black.

With a cube or a score, its match id takes the place of the dice and the seat.

The id is seen from the side whose turn it is. It gives the other side and then that one: for each
point and the bar, a 1 for each checker and then a 0. The bits fill ten bytes from the low end.
"""

import base64
import re

from plyhall_games.builtin.backgammon.match_id import MATCH_ID, match_id, read_match_id, with_fields
from plyhall_games.builtin.backgammon.notation import read_roll
from plyhall_games.builtin.backgammon.rules import Rules
from plyhall_games.builtin.backgammon.state import BAR, CHECKERS, OFF, SEATS, START, Phase, State
from plyhall_games.builtin.backgammon.xgid import XGID_START, read_xgid
from plyhall_games.core.errors import InvalidPosition, quoted

_NOT_ROLLED = "-"
_ROLLING = "rolling"
"""The side on roll has chosen not to double, which a match id cannot say."""
_PLAIN = Rules()
_ID_BYTES = 10
_TOO_MANY = f"the position id gives a side more than {CHECKERS} checkers"
_POSITION_ID = re.compile(r"[A-Za-z0-9+/]{14}")
_SEAT_NUMBERS = {name.lower(): seat for seat, name in enumerate(SEATS)}


def position_id(state: State) -> str:
    bits = "".join("1" * count + "0" for count in state.other[1:] + state.own[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(_ID_BYTES, "little")).decode().rstrip("=")


def write_position(state: State, rules: Rules = _PLAIN) -> str:
    if state.phase or not rules.is_plain:
        text = f"{position_id(state)}:{match_id(rules, state)}"
        is_roll_due = not (state.phase or state.dice or state.is_opening or state.is_over)
        return f"{text}:{_ROLLING}" if is_roll_due and rules.may_double(state) else text
    if state.is_opening:
        return position_id(state)
    dice = "{}{}".format(*state.dice) if state.dice else _NOT_ROLLED
    return f"{position_id(state)}:{dice}" + (":black" if state.seat else "")


def read_position(text: str, rules: Rules = _PLAIN) -> State:
    if XGID_START.match(text):
        roller, waiter, terms = read_xgid(text)
        return _checked(with_fields(rules, State(*_sides(roller, waiter)), terms))
    identity, *fields = text.replace(":", " ").split() or [""]
    if not _POSITION_ID.fullmatch(identity):
        raise InvalidPosition(
            f"{quoted(text)} is not a backgammon position; give a GNU Backgammon position id "
            "and the dice, as in 4HPwATDgc/ABMA:31, or an XGID"
        )
    own, other = _sides(*_counts(identity))
    if not fields and (own, other) == (START.own, START.other):
        return START
    if is_rolling := fields[-1:] == [_ROLLING]:
        fields.pop()
    if len(fields) == 1 and MATCH_ID.fullmatch(fields[0]):
        state = with_fields(rules, State(own, other), read_match_id(fields[0]))
    else:
        state = State(own, other, *_turn(fields))
        if state.is_over and rules.match_length:
            raise InvalidPosition("this game is over; a position in a match needs one in play")
        if not (state.dice or state.is_over):
            state = rules.before_roll(state)
    if is_rolling and state.phase is Phase.CUBE:
        state = state._replace(phase=Phase.CHECKERS)
    return _checked(state)


def _checked(state: State) -> State:
    if state.other[OFF] == CHECKERS and state.dice:
        raise InvalidPosition("the game is over in this position, so it has no dice")
    return state


def _counts(identity: str) -> tuple[list[int], list[int]]:
    number = int.from_bytes(base64.b64decode(identity + "=="), "little")
    counts = [len(run) for run in f"{number:0{8 * _ID_BYTES}b}"[::-1].split("0")]
    if len(counts) < 2 * BAR or any(counts[2 * BAR :]):
        raise InvalidPosition(_TOO_MANY)
    return counts[BAR : 2 * BAR], counts[:BAR]


def _sides(own: list[int], other: list[int]) -> tuple[bytes, bytes]:
    if max(sum(own), sum(other)) > CHECKERS:
        raise InvalidPosition(_TOO_MANY)
    own, other = [CHECKERS - sum(own), *own], [CHECKERS - sum(other), *other]
    for point in range(1, BAR):
        if own[point] and other[BAR - point]:
            raise InvalidPosition(f"the position id puts both sides on point {point}")
    if own[OFF] == CHECKERS:
        raise InvalidPosition("the side whose turn it is has no checkers left")
    if own[BAR] and other[BAR] and min(own[1:7] + other[1:7]) >= 2:
        raise InvalidPosition("both sides are on the bar against closed boards, so none can move")
    return bytes(own), bytes(other)


def _turn(fields: list[str]) -> tuple[int, tuple[int, int] | None]:
    seat = 0
    if fields and fields[-1].lower() in _SEAT_NUMBERS:
        seat = _SEAT_NUMBERS[fields.pop().lower()]
    text = " ".join(fields)
    if text in ("", _NOT_ROLLED):
        return seat, None
    roll = read_roll(text)
    if roll is None:
        raise InvalidPosition(f"{quoted(text)} is not a roll; give two dice from 1 to 6, as in 31")
    return seat, (max(roll), min(roll))
