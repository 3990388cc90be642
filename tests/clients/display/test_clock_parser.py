import pytest

from plyhall_clients.display.clock_parser import parse_clock
from plyhall_clients.display.formatting import clock_text
from plyhall_clients.errors import UserError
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
        ("none", "m", None),
    ],
)
def test_clocks_as_people_write_them(text, unit, clock):
    assert parse_clock(text, unit) == clock
    assert clock is None or parse_clock(clock_text(clock), "m") == clock


@pytest.mark.parametrize(
    "text", ["", "fast", "0+1", "-5", "5+3+1", "nan", "1e9", "99999h", "31d", "0.5d", "..d"]
)
def test_bad_clocks(text):
    with pytest.raises(UserError, match="not a clock"):
        parse_clock(text, "m")


def test_a_very_long_clock_is_refused_without_backtracking():
    with pytest.raises(UserError, match="not a clock") as error:
        parse_clock("1m+" + "2" * 500_000 + "x", "m")
    assert len(str(error.value)) < 200
