"""The board of a GTP session, on which either colour may move at any time."""

import random
from collections.abc import Iterable
from typing import NamedTuple

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.go.dead_stones import dead_stones
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import Phase, Setup, handicap_points, max_fixed_handicap
from plyhall_games.builtin.go.score import Score
from plyhall_games.builtin.go.setup_stones import is_turn_to_play, state_allowing, with_setup_stones
from plyhall_games.core.errors import IllegalMove
from plyhall_games.core.game import state_after
from plyhall_games.records.record import Ply
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult


class _Variation(NamedTuple):
    """A start and the legal moves since. A move out of turn begins a new variation."""

    state: bytes
    start: str | None
    moves: tuple[str, ...] = ()


class GtpBoard:
    """The game so far, with undo, and the engine that chooses moves in it."""

    def __init__(self, game: Go, state: bytes | None = None) -> None:
        self.game = game
        """May be replaced by one with another komi or other rules."""
        state = state or game.initial_state()
        self._variations = [_Variation(state, game.position_text(state))]
        self._engine = Engine()

    @property
    def state(self) -> bytes:
        return self._variations[-1].state

    @property
    def setup(self) -> Setup:
        return self.game.position(self.state).setup()

    @property
    def moves_expected(self) -> int:
        """The moves left for each side, judged by the stones, as a game may have been loaded."""
        stones = self.game.size**2 - self.setup.stones.count(".")
        return self.game.facts.usual_moves - stones // 2

    def score(self) -> Score:
        """The score with the AI's dead stones, or with those that a loaded record has marked."""
        marked = self.setup.dead
        dead = dead_stones(self.game, self.state) if marked is None else marked
        return self.game.score(self.state, dead)

    def play(self, seat: int, move: str) -> None:
        """Raises `InvalidMove`. All rules forbid retaking a ko; longer cycles are allowed."""
        after = self._after(seat, move)
        boards = [*self._variations[-2:-1], after]
        stones = [self.game.position(each.state).setup().stones for each in boards]
        if after.moves[-1] != "pass" and stones[0] in stones[1:]:
            raise IllegalMove(f"{move} retakes a ko")
        self._variations.append(after)

    def replay(self, plies: Iterable[Ply], count: int) -> None:
        """Plays a record's first `count` moves. Setups and answers to a count are not moves."""
        for ply in plies:
            if ply.move == "setup" and ply.position:
                self._variations[-1] = _Variation(
                    self.game.parse_position(ply.position), ply.position
                )
            elif ply.move in ("accept", "resume") or self.game.is_mark(ply.move):
                _, start, moves = self._variations[-1]
                state = self.game.successor(self.state, ply.move)
                self._variations[-1] = _Variation(state, start, (*moves, ply.move))
            elif count == 0:
                return
            else:
                colour, _, move = ply.move.rpartition(" ")  # A move out of turn names its colour.
                seat = "BW".index(colour) if colour else self.game.player(self.state)
                self._variations.append(self._after(seat, move))
                count -= 1

    def undo(self) -> bool:
        if len(self._variations) == 1:
            return False
        self._variations.pop()
        return True

    def choose(self, seat: int, limits: SearchLimits, level: int, *, captures_dead: bool) -> str:
        """The AI's move: a point, `pass` or `resign`."""
        game, state = self.game, self.state
        if not is_turn_to_play(game, state, seat):
            has_passed = self._variations[-1].moves[-1:] == ("pass",)
            phase = Phase.PASSED if has_passed else Phase.PLAY
            state = with_setup_stones(game, state, {}, seat, phase)
        legal = tuple(game.actions(state))
        result = self._search(state, legal, limits, level)
        if captures_dead and result.move == "pass":
            # In a dispute, the search knows that a stone left on the board counts as alive.
            disputed = with_setup_stones(game, state, {}, seat, Phase.RESUMED)
            seconds = max(0.0, (limits.seconds or 0) - result.seconds)
            rest = SearchLimits(seconds, min(seconds, limits.soft_seconds or 0))
            result = self._search(disputed, legal, rest, level)
        return "resign" if result.resigns else result.move

    def choose_handicap(self, count: int, limits: SearchLimits, level: int) -> list[str]:
        """The fixed points as far as this board has any, and then the AI's choices."""
        game, size = self.game, self.game.size
        points = handicap_points(size, min(count, max_fixed_handicap(size)))
        start = game.position_text(game.state_from(Setup(size, "." * size**2, to_place=count)))
        while len(points) < count:
            state = state_after(game, start, points)
            points.append(self._search(state, (), limits, level).move)
        return points

    def _search(
        self, state: bytes, legal: tuple[str, ...], limits: SearchLimits, level: int
    ) -> SearchResult:
        _, start, moves = self._variation_to(state)
        seed = random.getrandbits(31)
        job = Job(self.game.spec, start, moves, limits, level, seed, candidates=legal)
        return self._engine.search(job)

    def _after(self, seat: int, move: str) -> _Variation:
        state, start, moves = self._variation_to(state_allowing(self.game, self.state, seat, move))
        move = self.game.parse_move(state, move)
        return _Variation(self.game.successor(state, move), start, (*moves, move))

    def _variation_to(self, state: bytes) -> _Variation:
        if state == self.state:
            return self._variations[-1]
        return _Variation(state, self.game.position_text(state))
