"""The periods in which a server was running."""

import sqlalchemy as sa

from plyhall_server.store.schema import uptimes

Period = tuple[float, float]
"""The Unix times of its beginning and its end."""

_MAX_GAP_SECONDS = 1.0


def add(connection: sa.Connection, began: float, ended: float) -> None:
    """Merges a period with those that it touches, so that none is counted twice."""
    touches = uptimes.c.ended >= began - _MAX_GAP_SECONDS, uptimes.c.began <= ended
    merged = connection.execute(uptimes.delete().where(*touches).returning(*uptimes.c)).all()
    times = [began, ended, *(moment for period in merged for moment in period)]
    connection.execute(uptimes.insert(), {"began": min(times), "ended": max(times)})


def since(connection: sa.Connection, moment: float) -> list[Period]:
    found = connection.execute(uptimes.select().where(uptimes.c.ended > moment))
    return [(row.began, row.ended) for row in found]


def seconds_after(periods: list[Period], moment: float) -> float:
    return sum(max(0.0, ended - max(began, moment)) for began, ended in periods)
