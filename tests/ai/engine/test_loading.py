"""A job imports only what its game needs, because its clock runs during the imports."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from plyhall_ai.engine.engine import Engine
from plyhall_protocol.jobs.job import Job, SearchLimits

Engine(1).search(Job(sys.argv[1], moves=(sys.argv[2],), limits=SearchLimits(nodes=10)))
print(*(name for name in sys.modules if name.startswith("plyhall_ai")))
"""


@pytest.mark.parametrize(
    ("game", "move", "others"),
    [("chess", "e4", "checkers connect4 python_game"), ("connect4", "1", "checkers chess")],
)
def test_a_job_loads_nothing_for_other_games(game, move, others):
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT, game, move], text=True)
    assert f"plyhall_ai.games.{game}.evaluator" in loaded.split()
    assert [word for word in others.split() if word in loaded] == []
