"""eXtreme Gammon's position id, in which books and forums give positions. It is only read.

Its first player, who has the capital letters and from whose side the points are listed, is White.
"""

import re
from typing import Final

from plyhall_games.builtin.backgammon.match_id import CENTRED, Status
from plyhall_games.core.errors import InvalidPosition, quoted

XGID_START: Final = re.compile(r"\s*(XGID=|[-a-pA-P]{26}:)", re.IGNORECASE)

_XGID = re.compile(
    r"(?i:XGID=)?(?P<points>[-a-o][-a-oA-O]{24}[-A-O]):(?P<cube>\d\d?):(?P<owner>-1|0|1)"
    r":(?P<turn>-1|1):(?P<dice>[1-6]{2}|00|D|B|R):(?P<white>\d{1,5}):(?P<black>\d{1,5})"
    r":(?P<flags>[0-3]):(?P<length>\d{1,5})(:\d\d?)?",
    re.ASCII,
)


def read_xgid(text: str) -> tuple[list[int], list[int], dict[str, int]]:
    """The checkers from point 1 to the bar, the roller's first, and the fields of a match id."""
    found = _XGID.fullmatch(text.strip())
    if not found:
        raise InvalidPosition(
            f"{quoted(text)} is not a whole XGID, such as "
            "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
        )
    points, dice, is_white = found["points"], found["dice"], found["turn"] == "1"
    if dice in ("B", "R"):
        raise InvalidPosition("this XGID awaits the answer to a beaver, and there are no raccoons")
    white = ["ABCDEFGHIJKLMNO".find(letter) + 1 for letter in points[1:]]
    black = ["abcdefghijklmno".find(letter) + 1 for letter in points[-2::-1]]
    first_die, second_die = map(int, "00" if dice == "D" else dice)
    fields = {
        "cube_exponent": int(found["cube"]),
        "cube_owner": {"1": 1, "-1": 0, "0": CENTRED}[found["owner"]],
        "on_roll": is_white,
        "crawford": found["flags"] == "1",  # For money, the flags are Jacoby and beavers.
        "status": Status.PLAYING,
        "doubled": dice == "D",
        "conceded": 0,
        "first_die": first_die,
        "second_die": second_die,
        "length": int(found["length"]),
        "black_score": int(found["black"]),
        "white_score": int(found["white"]),
    }
    return (white, black, fields) if is_white else (black, white, fields)
