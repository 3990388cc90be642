"""A job's clock runs while its worker imports what it needs."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from plyhall_ai.engine import Engine
from plyhall_protocol.jobs import Job, Limits

Engine(1).think(Job(sys.argv[1], moves=(sys.argv[2],), limits=Limits(nodes=10)))
print(*(name for name in sys.modules if name.startswith("plyhall_ai")))
"""


@pytest.mark.parametrize(
    ("game", "move", "others"),
    [("chess", "e4", "checkers connect4 plain"), ("connect4", "1", "checkers chess")],
)
def test_a_job_loads_nothing_for_other_games(game, move, others):
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT, game, move], text=True)
    assert f"plyhall_ai.guides.{game}" in loaded.split()
    assert [word for word in others.split() if word in loaded] == []
