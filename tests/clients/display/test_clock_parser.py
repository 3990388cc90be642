import contextlib
import random

import msgspec
import pytest

from plyhall_clients.display.clock_parser import parse_clock
from plyhall_clients.display.formatting import clock_text
from plyhall_clients.errors import UserError
from plyhall_protocol.time_controls import NO_MAIN_TIME
from plyhall_protocol.types import Clock


@pytest.mark.parametrize(
    ("text", "unit", "clock"),
    [
        ("5+3", "m", Clock(300, 3)),
        ("10+0.1", "s", Clock(10, 0.1)),
        ("90s+1s", "m", Clock(90, 1)),
        ("2M", "s", Clock(120)),
        ("500ms/move", "m", Clock(per_move=0.5)),
        ("3d", "m", Clock(per_move=3 * 86_400)),
        ("14 Days", "m", Clock(per_move=14 * 86_400)),
        ("10+5x30", "m", Clock(600, periods=5, period=30)),
        (" 10m + 5 X 30s ", "s", Clock(600, periods=5, period=30)),
        ("3\N{MULTIPLICATION SIGN}10", "m", Clock(NO_MAIN_TIME, periods=3, period=10)),
        ("10+25/5", "m", Clock(600, period_moves=25, period=300)),
        ("10+25/90", "s", Clock(10, period_moves=25, period=90)),
        ("5d3", "m", Clock(300, delay=3)),
        ("90s delay 0.5", "m", Clock(90, delay=0.5)),
        ("40/90 d5", "m", Clock(5400, moves=40, delay=5)),
        ("none", "m", None),
    ],
)
def test_clocks_as_people_write_them(text, unit, clock):
    assert parse_clock(text, unit) == clock
    assert clock is None or parse_clock(clock_text(clock), "m") == clock


@pytest.mark.parametrize(
    "text",
    [
        *("", "fast", "0+1", "-5", "5+3+1", "nan", "1e9", "99999h", "31d", "0.5d", "..d"),
        *("10+5x", "10+5x0", "5+3d2", "0d5", "40/90+5x30"),
    ],
)
def test_bad_clocks(text):
    with pytest.raises(UserError, match="not a clock"):
        parse_clock(text, "m")


def test_a_very_long_clock_is_refused_without_backtracking():
    with pytest.raises(UserError, match="not a clock") as error:
        parse_clock("1m+" + "2" * 500_000 + "x", "m")
    assert len(str(error.value)) < 200


@pytest.mark.parametrize(
    ("text", "cause"),
    [("10+0x30", "1 to 100 periods"), ("10+101/5m", "1 to 100"), ("10+25/300", "300s or 300m")],
)
def test_doubtful_overtime_is_explained(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_clock(text, "m")


def test_any_text_is_refused_or_is_a_clock_that_the_server_takes():
    chooser, parts = random.Random(1), [*"+++x/d ms.", "0", "1", "30", "101", "0.004", "/move"]
    for _ in range(20_000):
        with contextlib.suppress(UserError):
            clock = parse_clock("".join(chooser.choices(parts, k=chooser.randint(1, 6))), "m")
            assert msgspec.convert(msgspec.to_builtins(clock), Clock) == clock
