"""How the server's AI spends its clock."""

import pytest

from plyhall_server.common.limits import ServerLimits
from plyhall_server.live.server_players import ServerPlayers
from plyhall_server.table.events import TimeControl
from tests.server.table.test_table import match_terms
from tests.support.tables import new_table


class IdleRunner:
    slots, waiting = 1, 0


@pytest.mark.parametrize("match", [None, match_terms()])
def test_the_clock_lasts_through_a_game_of_go_on_19_lines(match):
    house = ServerPlayers(IdleRunner(), ServerLimits())
    table = new_table("go:size=19", ("ai", "bob"), clock=TimeControl(base=300), match=match)
    thoughts = []
    for made in range(170):
        table.moves_made[0] = made
        # The tree search runs to one and a half times the soft limit when in doubt.
        thoughts.append(1.5 * house._limits(table, 0).soft_seconds)
        table.clocks = (table.clocks[0] - thoughts[-1], 300)
    assert thoughts[0] / 2 < min(thoughts) <= max(thoughts) < 2 * thoughts[0]
    assert 15 < table.clocks[0] < 60
