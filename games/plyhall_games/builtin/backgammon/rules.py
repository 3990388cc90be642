"""What surrounds the checkers: the doubling cube, concessions, and the score of a match."""

from typing import Final, NamedTuple

from plyhall_games.builtin.backgammon.movegen import most_to_lose
from plyhall_games.builtin.backgammon.state import START, GameResult, Phase, State

MAX_CUBE: Final = 1024
MAX_MATCH_LENGTH: Final = 25

_BEARING_OFF = {1: "bearing off", 2: "gammon", 3: "backgammon"}
_CONCESSIONS = {1: "concession", 2: "conceded gammon", 3: "conceded backgammon"}


class Rules(NamedTuple):
    """The options of a table, and the steps between states that depend on them.

    The size of a win is 1 for a single game, 2 for a gammon and 3 for a backgammon.
    """

    has_cube: bool = False
    match_length: int = 0
    """0 for a single game, as in money play."""
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether this is one game without a cube."""
        return not (self.has_cube or self.match_length)

    @property
    def spec(self) -> str:
        settings = {
            "beavers=true": self.beavers,
            "crawford=false": not self.crawford,
            "cube=true": self.has_cube and not self.match_length,
            "cube=false": not self.has_cube and self.match_length,
            "jacoby=true": self.jacoby,
            f"match={self.match_length}": self.match_length,
        }
        return f"backgammon:{','.join(filter(settings.get, settings))}".rstrip(":")

    def may_double(self, state: State) -> bool:
        return self.why_no_double(state) is None

    def why_no_double(self, state: State) -> str | None:
        """Why the side on roll has no use of the cube, if that is so."""
        if not self.has_cube:
            return "this game has no cube"
        if state.is_crawford:
            return "there is no doubling in the Crawford game"
        if state.cube_owner == 1 - state.seat:
            return "the other side owns the cube"
        if self._wins_match(state, state.seat, state.cube):
            return "the cube is dead, as a win at this stake takes the match"
        return f"the cube goes no higher than {MAX_CUBE}" if state.cube == MAX_CUBE else None

    def has_dead_cube(self, state: State) -> bool:
        """Whether doubling is pointless, so that no table offers it, though a file may have it."""
        return not self.may_double(state) and self._replace(match_length=0).may_double(state)

    def may_beaver(self, state: State) -> bool:
        return self.beavers and 4 * state.cube <= MAX_CUBE

    def points(self, state: State, size: int) -> int:
        """What a win is worth. Under the Jacoby rule, gammons count once the cube is turned."""
        return state.cube * (1 if self.jacoby and state.cube_owner is None else size)

    def before_roll(self, state: State) -> State:
        """The start of a turn. There is no cube decision unless doubling is possible."""
        return state._replace(phase=Phase.CUBE) if self.may_double(state) else state

    def after_play(self, state: State, own: bytes, other: bytes) -> State:
        """The next turn, once a play has left the mover's side as `own`."""
        state = state._replace(own=other, other=own, seat=1 - state.seat, dice=None, conceded=0)
        return self._score(state) if state.is_over else self.before_roll(state)

    def after_take(self, state: State, factor: int = 2) -> State:
        return state._replace(
            phase=Phase.CHECKERS, cube=factor * state.cube, cube_owner=1 - state.seat
        )

    def after_drop(self, state: State) -> State:
        return self._score(state._replace(phase=Phase.DROPPED))

    def after_offer_to_concede(self, state: State, size: int) -> State:
        """A concession needs no answer if the other side could gain nothing by playing on."""
        points = self.points(state, size)
        most = self.points(state, most_to_lose(state.own, state.other))
        if points >= most or self._wins_match(state, 1 - state.seat, points):
            return self.after_concession(state, state.seat, size)
        return state._replace(phase=Phase.CONCEDING, conceded=size)

    def after_concession(self, state: State, loser: int, size: int) -> State:
        conceded = state._replace(
            own=state.side(loser),
            other=state.side(1 - loser),
            seat=loser,
            is_opening=False,
            phase=Phase.CONCEDED,
            conceded=size,
        )
        return self._score(conceded)

    def after_declining(self, state: State) -> State:
        return state._replace(phase=Phase.CHECKERS if state.dice else Phase.CUBE)

    def result(self, state: State) -> GameResult:
        """The result of the game that has ended in this state."""
        if state.phase is Phase.DROPPED:
            return GameResult(state.seat, state.cube, "dropped double")
        if state.phase is Phase.CONCEDED:
            size, reasons = state.conceded, _CONCESSIONS
        else:
            size, reasons = most_to_lose(state.own, state.other), _BEARING_OFF
        return GameResult(1 - state.seat, self.points(state, size), reasons[size])

    def _score(self, ended: State) -> State:
        """Adds a game to the score of a match, and sets up the next unless the match is won."""
        if not self.match_length:
            return ended
        result = self.result(ended)
        white, black = ended.score
        score = (white, black + result.points) if result.winner else (white + result.points, black)
        if max(score) >= self.match_length:
            return ended._replace(score=score, last_game=result)
        reaches_match_point = max(ended.score) < max(score) == self.match_length - 1
        return START._replace(
            score=score,
            is_crawford=self.has_cube and self.crawford and reaches_match_point,
            game_number=ended.game_number + 1,
            last_game=result,
        )

    def _wins_match(self, state: State, seat: int, points: int) -> bool:
        return 0 < self.match_length <= state.score[seat] + points
