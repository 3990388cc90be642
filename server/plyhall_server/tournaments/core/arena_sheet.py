"""A player's score sheet in an arena, by the rules of Lichess."""

from typing import Final

from msgspec import Struct

from plyhall_server.tournaments.core.events import Result

RECENT_GAMES: Final = 100
"""A ladder counts only this many of a player's games, so that a newcomer can reach the top."""

_WINS_FOR_STREAK: Final = 2
_MIN_BERSERK_MOVES: Final = 7
_MIN_AGREED_DRAW_MOVES: Final = 10
_LONG_DRAW_MOVES: Final = 30
_PERFORMANCE_PER_WIN: Final = 500


class Sheet(Struct, frozen=True, gc=False):
    """A player's points, and what decides the worth of the next game."""

    total: float = 0
    recent: tuple[float, ...] = ()
    """The points of the latest games, oldest first."""
    games: int = 0
    performance_sum: float = 0
    wins_running: int = 0
    has_drawn: bool = False
    """Whether there has been a draw since the last win."""

    @property
    def is_on_streak(self) -> bool:
        return self.wins_running >= _WINS_FOR_STREAK

    @property
    def performance(self) -> int:
        return round(self.performance_sum / self.games) if self.games else 0

    def after(self, result: Result, seat: int, opponent_rating: float) -> "Sheet":
        score = result.scores[seat]
        points, has_won = self._points_for(result, seat), score == 1
        return Sheet(
            total=self.total + points,
            recent=(*self.recent[1 - RECENT_GAMES :], points),
            games=self.games + 1,
            performance_sum=(
                self.performance_sum + opponent_rating + _PERFORMANCE_PER_WIN * (2 * score - 1)
            ),
            wins_running=self.wins_running + 1 if has_won else 0,
            has_drawn=not has_won and (self.has_drawn or _is_draw(result)),
        )

    def _points_for(self, result: Result, seat: int) -> float:
        score, moves = result.scores[seat], result.moves
        if _is_draw(result) and moves is not None:
            # A game such as tic-tac-toe is over in under 10 moves, so only an agreement is early.
            is_early = moves < _MIN_AGREED_DRAW_MOVES and (
                result.reason == "agreement" or not moves
            )
            if is_early or (self.has_drawn and moves < _LONG_DRAW_MOVES):
                return 0
        has_bonus = score == 1 and seat in result.berserk and (moves or 0) >= _MIN_BERSERK_MOVES
        return round(2 * score * (2 if self.is_on_streak else 1) + has_bonus, 2)


def _is_draw(result: Result) -> bool:
    return all(score == 0.5 for score in result.scores)
