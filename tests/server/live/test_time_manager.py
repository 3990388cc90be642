"""How the server's AI spends its clock."""

import pytest

from plyhall_server.live.time_manager import search_limits
from plyhall_server.table.events import TimeControl
from tests.support.tables import match_context, new_table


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
