"""Parses the value of `--starts`."""

import re
from datetime import datetime, time, timedelta

from plyhall_clients.errors import UserError

_DELAY = re.compile(r"\+?(\d{1,4}) ?([smhd])")
_TIME_OF_DAY = re.compile(r"(\d\d?)[:.](\d\d)")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_MAX_DAYS = 3_650


def parse_start(text: str, now: datetime) -> float:
    """Reads `19:30`, `2027-03-05 19:30` or a delay such as `10m`, in this machine's time zone."""
    spec = text.strip()
    try:
        if delay := _DELAY.fullmatch(spec.lower()):
            start = now.timestamp() + int(delay[1]) * _SECONDS[delay[2]]
        elif clock := _TIME_OF_DAY.fullmatch(spec):
            today = datetime.combine(now, time(int(clock[1]), int(clock[2])))
            start = (today + timedelta(days=today < now)).timestamp()
        elif ":" in spec:
            start = datetime.fromisoformat(spec).timestamp()
        else:
            raise ValueError(spec)
    except (ValueError, OverflowError):
        raise UserError(
            f"{text[:40]!r} is not a start time; write one like 19:30, '2027-03-05 19:30' or 10m"
        ) from None
    if not 0 <= start - now.timestamp() <= _MAX_DAYS * _SECONDS["d"]:
        raise UserError(f"{text[:40]!r} has passed, or is over ten years away; give another start")
    return start
