"""Ends a match's poker game with each all-in scored by equity, which takes out much of the luck."""

from collections.abc import Hashable, Sequence
from typing import Final

from msgspec.structs import replace

from plyhall_games.core.betting import AnyBettingGame, as_betting_game
from plyhall_server.table import endings
from plyhall_server.table.events import Ended, Forfeit
from plyhall_server.table.state import Table

_MAX_BATCHES: Final = 20
"""Enough for an interval from a single set of games, and few enough to store with each result."""


def game_to_score(table: Table) -> AnyBettingGame | None:
    """The table's game, if it is one of a match and has a fixed number of hands."""
    poker = as_betting_game(table.game) if table.setup.match else None
    return poker if poker and poker.hands else None


def batch_count(poker: AnyBettingGame) -> int:
    return min(poker.hands, _MAX_BATCHES)


def ending(
    table: Table, poker: AnyBettingGame, state: Hashable, forfeits: Sequence[Forfeit]
) -> Ended:
    by_hand, count = poker.expected_payoffs(state), batch_count(poker)
    reason = f"{poker.end_reason(state)} (all-ins by equity)"
    ended = endings.decided(table, state, _totals(by_hand), reason, forfeits=forfeits)
    return replace(ended, batches=tuple(_totals(by_hand[i::count]) for i in range(count)))


def _totals(by_hand: Sequence[Sequence[float]]) -> tuple[float, ...]:
    return tuple(round(sum(by_seat), 2) + 0.0 for by_seat in zip(*by_hand, strict=True))
