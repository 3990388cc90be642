"""The match equity table, and the stakes of a game for money or at a match score.

A score is given as the points that each side still needs: "3-away". The table is computed
backwards from the end of the match, by valuing the start of a game with the cube at each score.
"""

from enum import Enum, auto
from functools import cache

from plyhall_ai.games.backgammon.cube import CUBE_LEVELS, Stakes
from plyhall_games.builtin.backgammon.rules import MAX_CUBE, Rules
from plyhall_games.builtin.backgammon.state import State

_POINTS = (-3, -2, -1, 1, 2, 3)
# The shares of wins that are single games, gammons and backgammons, when games are played out.
_WINS = (0.71, 0.28, 0.01)
_EVEN_GAME = tuple(share / 2 for share in (*_WINS[::-1], *_WINS))
# With this and those shares, the table is close to the ones that others have rolled out.
_CUBE_EFFICIENCY = 0.75
# How far the first rolls move the chance to win. The leader sees them before a free drop.
_OPENING_SWING = 0.024


class Doubling(Enum):
    """In which games of the rest of a match the cube may be used."""

    EXCEPT_CRAWFORD = auto()
    ALWAYS = auto()
    NEVER = auto()


def stakes_for(rules: Rules, state: State, seat: int) -> Stakes:
    """The stakes of the game in progress, with this seat as side 0."""
    owner = None if state.cube_owner is None else int(state.cube_owner != seat)
    if not rules.match_length:
        return _money_stakes(rules, state.cube, owner)
    away = rules.match_length - state.score[seat]
    other_away = rules.match_length - state.score[1 - seat]
    if not rules.has_cube:
        doubling = Doubling.NEVER
    elif state.is_crawford or (rules.crawford and min(away, other_away) > 1):
        doubling = Doubling.EXCEPT_CRAWFORD
    else:
        doubling = Doubling.ALWAYS
    return _match_stakes(away, other_away, doubling, state.cube, owner)


@cache
def match_equity(away: int, other_away: int, doubling: Doubling) -> float:
    """A side's chance to win the match, at the start of a game."""
    if min(away, other_away) <= 0:
        return float(away <= 0)
    if away == other_away:
        return 0.5
    if away > other_away:
        return 1 - match_equity(other_away, away, doubling)
    if away == 1 and doubling is Doubling.ALWAYS:
        return _post_crawford(other_away)
    return (1 + _match_stakes(away, other_away, doubling).value(_EVEN_GAME, _CUBE_EFFICIENCY)) / 2


def _post_crawford(trailer_away: int) -> float:
    """The leader's chance. The trailer doubles at once, and the leader takes or drops."""
    after_loss = sum(
        share * match_equity(1, trailer_away - 2 * points, Doubling.ALWAYS)
        for points, share in enumerate(_WINS, start=1)
    )
    drop = match_equity(1, trailer_away - 1, Doubling.ALWAYS)
    chances = 0.5 - _OPENING_SWING, 0.5 + _OPENING_SWING
    return sum(max(drop, chance + (1 - chance) * after_loss) for chance in chances) / 2


def _match_stakes(
    away: int, other_away: int, doubling: Doubling, cube: int = 1, owner: int | None = None
) -> Stakes:
    """Side 0 needs `away` points. Values run from -1 for a lost match to 1 for a won one."""
    is_crawford = doubling is Doubling.EXCEPT_CRAWFORD and min(away, other_away) == 1
    later = Doubling.ALWAYS if is_crawford else doubling
    has_cube = not is_crawford and doubling is not Doubling.NEVER

    def payoff(points: int) -> float:
        return 2 * match_equity(away - max(points, 0), other_away + min(points, 0), later) - 1

    cubes = [cube << level for level in range(CUBE_LEVELS)]
    return Stakes(
        [[payoff(each * points) for points in _POINTS] for each in cubes],
        [(has_cube and each < away, has_cube and each < other_away) for each in cubes],
        owner,
    )


def _money_stakes(rules: Rules, cube: int, owner: int | None) -> Stakes:
    """Values are points."""
    cubes = [cube << level for level in range(CUBE_LEVELS)]
    payoffs = [[each * points for points in _POINTS] for each in cubes]
    if rules.jacoby and owner is None:
        payoffs[0] = [cube if points > 0 else -cube for points in _POINTS]
    return Stakes(payoffs, [(rules.has_cube and each < MAX_CUBE,) * 2 for each in cubes], owner)
