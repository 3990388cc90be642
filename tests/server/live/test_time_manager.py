"""How the server's AI spends its clock."""

import pytest

from plyhall_server.live.time_manager import search_limits
from plyhall_server.table.events import TimeControl
from tests.support.tables import match_context, new_table, play


@pytest.mark.parametrize("match", [None, match_context()])
def test_the_clock_lasts_through_a_game_of_go_on_19_lines(match):
    table = new_table("go:size=19", ("ai", "bob"), clock=TimeControl(base=300), match=match)
    times = []
    for made in range(170):
        table.moves_made[0] = made
        # The tree search runs to one and a half times the soft limit when in doubt.
        times.append(1.5 * search_limits(table, 0).soft_seconds)
        table.clocks = (table.clocks[0] - times[-1], 300)
    assert times[0] / 2 < min(times) <= max(times) < 2 * times[0]
    assert 15 < table.clocks[0] < 60


@pytest.mark.parametrize("match", [None, match_context()])
@pytest.mark.parametrize(
    "clock",
    [
        TimeControl(base=20, periods=3, period=4),
        TimeControl(base=20, period_moves=5, period=20),
        TimeControl(base=20, delay=4),
    ],
)
def test_most_of_each_period_or_delay_is_spent_and_no_period_is_lost(clock, match):
    table = new_table("go:size=19", ("ai", "bob"), clock=clock, match=match)
    for move in (f"{column}{row}" for column in "ACEG" for row in range(1, 20)):
        limits = search_limits(table, 0)
        if table.mover == 0:
            assert 3.5 <= limits.soft_seconds <= limits.seconds < table.clocks[0]
        play(table, move, now=table.time + (limits.seconds if table.mover == 0 else 0))
    assert table.status == "playing"
    assert not clock.periods or table.clocks[0] == 12
