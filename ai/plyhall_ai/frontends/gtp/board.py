"""A controller's board, on which either colour may move at any time, and the AI's choice on it."""

import random
from typing import NamedTuple

from plyhall_ai.engine.engine import Engine
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import Phase, Setup
from plyhall_games.builtin.go.setup_stones import is_turn_to_play, place_to_play, with_changes
from plyhall_games.core.errors import IllegalMove
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult


class _Line(NamedTuple):
    """Moves that our rules allow, from a start. Any other move begins a new line."""

    state: bytes
    start: str | None
    moves: tuple[str, ...] = ()


class Board:
    def __init__(self, game: Go, state: bytes | None = None) -> None:
        self.game = game
        """May be replaced by one with another komi."""
        state = state or game.initial_state()
        self._lines = [_Line(state, game.position_text(state))]
        self._engine = Engine()

    @property
    def state(self) -> bytes:
        return self._lines[-1].state

    @property
    def setup(self) -> Setup:
        return self.game.position(self.state).setup()

    @property
    def moves_expected(self) -> int:
        """Of each side. It goes by the stones, since a game may have been set up or loaded."""
        stones = self.game.size**2 - self.setup.stones.count(".")
        return self.game.facts.usual_moves - stones // 2

    def play(self, seat: int, move: str) -> None:
        """Raises `InvalidMove`. All rules forbid retaking a ko; longer cycles are let pass."""
        line = self._line_to(place_to_play(self.game, self.state, seat, move))
        move = self.game.parse_move(line.state, move)
        state = self.game.successor(line.state, move)
        boards = [each.state for each in self._lines[-2:-1]] + [state]
        stones = [self.game.position(each).setup().stones for each in boards]
        if move != "pass" and stones[0] in stones[1:]:
            raise IllegalMove(f"{move} retakes a ko")
        self._lines.append(_Line(state, line.start, (*line.moves, move)))

    def undo(self) -> bool:
        if len(self._lines) == 1:
            return False
        self._lines.pop()
        return True

    def choose(self, seat: int, limits: SearchLimits, level: int, *, captures_dead: bool) -> str:
        """A point, `pass` or `resign`."""
        game, state = self.game, self.state
        if not is_turn_to_play(game, state, seat):
            has_passed = self._lines[-1].moves[-1:] == ("pass",)
            state = with_changes(game, state, {}, seat, Phase.PASSED if has_passed else Phase.PLAY)
        legal = tuple(game.actions(state))
        thought = self._think(state, legal, limits, level)
        if captures_dead and thought.move == "pass":
            # In a dispute, the search knows that a stone left on the board counts as alive.
            disputed = with_changes(game, state, {}, seat, Phase.RESUMED)
            seconds = max(0.0, (limits.seconds or 0) - thought.seconds)
            rest = SearchLimits(seconds, min(seconds, limits.soft_seconds or 0))
            thought = self._think(disputed, legal, rest, level)
        return "resign" if thought.resigns else thought.move

    def _think(
        self, state: bytes, legal: tuple[str, ...], limits: SearchLimits, level: int
    ) -> SearchResult:
        _, start, moves = self._line_to(state)
        seed = random.getrandbits(31)
        job = Job(self.game.spec, start, moves, limits, level, seed, candidates=legal)
        return self._engine.search(job)

    def _line_to(self, state: bytes) -> _Line:
        line = self._lines[-1]
        return line if state == line.state else _Line(state, self.game.position_text(state))
