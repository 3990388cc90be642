"""GNU Backgammon's match id, which holds all of a position but the checkers.

Its player 1 is White. The fields fill nine bytes from the low end.
"""

import base64
import re
from enum import IntEnum
from typing import Final

from plyhall_games.builtin.backgammon.rules import MAX_CUBE, Rules
from plyhall_games.builtin.backgammon.state import START, Phase, State
from plyhall_games.core.errors import InvalidPosition, quoted

MATCH_ID: Final = re.compile(r"[A-Za-z0-9+/]{12}")
CENTRED: Final = 3

_ID_BYTES = 9
_FIELD_BITS = {
    "cube_exponent": 4,
    "cube_owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "status": 3,
    "deciding": 1,
    "doubled": 1,
    "conceded": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "black_score": 15,
    "white_score": 15,
    "no_jacoby": 1,
}


class Status(IntEnum):
    NOT_BEGUN = 0
    PLAYING = 1
    BORNE_OFF = 2
    CONCEDED = 3
    DROPPED = 4


def match_id(rules: Rules, state: State) -> str:
    first_die, second_die = state.dice or (0, 0)
    fields = {
        "cube_exponent": state.cube.bit_length() - 1,
        "cube_owner": CENTRED if state.cube_owner is None else 1 - state.cube_owner,
        "on_roll": 1 - state.seat,
        "crawford": state.is_crawford,
        "status": _status(state),
        "deciding": 1 - state.decider,
        "doubled": state.phase is Phase.DOUBLED,
        "conceded": state.conceded if state.phase in (Phase.CONCEDING, Phase.CONCEDED) else 0,
        "first_die": first_die,
        "second_die": second_die,
        "length": rules.match_length,
        "black_score": state.score[1],
        "white_score": state.score[0],
        "no_jacoby": not rules.jacoby,
    }
    number = 0
    for name, bits in reversed(_FIELD_BITS.items()):
        number = number << bits | fields[name]
    return base64.b64encode(number.to_bytes(_ID_BYTES, "little")).decode()


def read_match_id(identity: str) -> dict[str, int]:
    number, fields = int.from_bytes(base64.b64decode(identity), "little"), {}
    for name, bits in _FIELD_BITS.items():
        number, fields[name] = divmod(number, 1 << bits)
    low, high = sorted((fields["first_die"], fields["second_die"]))
    if high and not 1 <= low <= high <= 6:
        raise InvalidPosition(f"{quoted(identity)} is not a GNU Backgammon match id")
    return fields


def with_fields(rules: Rules, checkers: State, fields: dict[str, int]) -> State:
    """The checkers with the rest of a position. One game without a cube ignores cube and score."""
    low, high = sorted((fields["first_die"], fields["second_die"]))
    state = checkers._replace(seat=1 - fields["on_roll"], dice=(high, low) if high else None)
    if not rules.is_plain:
        state = _with_score(rules, _with_cube(rules, state, fields), fields)
    state = _with_phase(rules, state, fields)
    if rules.match_length and state.is_over != (max(state.score) >= rules.match_length):
        over = "this game is over, but not the match" if state.is_over else "the match is over"
        raise InvalidPosition(f"in this position, {over}")
    return state


def _status(state: State) -> Status:
    if state.phase in (Phase.CONCEDED, Phase.DROPPED):
        return Status[state.phase.name]
    if state.is_opening:
        return Status.NOT_BEGUN
    return Status.BORNE_OFF if state.is_over else Status.PLAYING


def _with_cube(rules: Rules, state: State, fields: dict[str, int]) -> State:
    cube, owner = 1 << fields["cube_exponent"], fields["cube_owner"]
    if cube > MAX_CUBE:
        raise InvalidPosition(f"the cube is at {cube}, and goes no higher than {MAX_CUBE}")
    if cube > 1 and not rules.has_cube:
        raise InvalidPosition(f"the cube is at {cube}, but this match has none")
    return state._replace(cube=cube, cube_owner=1 - owner if owner in (0, 1) else None)


def _with_score(rules: Rules, state: State, fields: dict[str, int]) -> State:
    if (length := fields["length"]) != rules.match_length:
        kind = f"a match to {length}" if length else "a money game"
        spec = Rules(has_cube=True, match_length=length).spec
        raise InvalidPosition(f"the position is from {kind}; give the game as {spec}")
    if not length:
        return state
    score = fields["white_score"], fields["black_score"]
    if fields["crawford"] and max(score) < length - 1:
        raise InvalidPosition("the position has a Crawford game, but nobody is one point away")
    is_crawford = bool(fields["crawford"]) and rules.crawford and rules.has_cube
    return state._replace(score=score, is_crawford=is_crawford)


def _with_phase(rules: Rules, state: State, fields: dict[str, int]) -> State:
    status, conceded = fields["status"], fields["conceded"]
    if state.is_over:
        return state
    if status == Status.CONCEDED and conceded:
        return state._replace(phase=Phase.CONCEDED, conceded=conceded)
    if conceded and (state.dice or rules.may_double(state)):
        return state._replace(phase=Phase.CONCEDING, conceded=conceded)
    if rules.is_plain or state.dice:
        return state
    if status == Status.DROPPED:
        return state._replace(phase=Phase.DROPPED)
    if status == Status.NOT_BEGUN and (state.own, state.other) == (START.own, START.other):
        return state._replace(seat=0, is_opening=True)
    if not fields["doubled"]:
        return rules.before_roll(state)
    if (reason := rules.why_no_double(state)) and not rules.has_dead_cube(state):
        raise InvalidPosition(f"the position has a double, but {reason}")
    return state._replace(phase=Phase.DOUBLED)
