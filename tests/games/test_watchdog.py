"""A loop in a user's game is interrupted, and reported with its line."""

import signal
import time

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import FaultyGame
from plyhall_games.plugins.error_boundary import guarded
from plyhall_games.plugins.watchdog import watchdog


class Slow(type(load_game("tictactoe"))):
    def actions(self, seconds):
        deadline = time.process_time() + seconds
        while time.process_time() < deadline:
            sum(range(1_000))


def test_a_loop_is_a_fault_that_says_where():
    where = r"test_watchdog.py:\d+: in actions: TimeoutError: no answer within 0.1 s"
    with watchdog(0.1), pytest.raises(FaultyGame, match=where):
        guarded(Slow)().actions(30)


def test_many_short_calls_are_no_fault():
    with watchdog(0.1):
        for _ in range(100):
            guarded(Slow)().actions(0.003)
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)
