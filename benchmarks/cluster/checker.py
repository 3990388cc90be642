"""Compares what every client was told with what the database holds."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import psycopg

from benchmarks.cluster.load import Witness
from plyhall_server.ratings.glicko import Glicko2Rating
from plyhall_server.table.events import Ended, Event, Moved, decode_event

VIOLATIONS = ("lost", "doubled", "reordered", "missed", "lost on time", "misrated", "never ended")
_ROUNDING = 0.05


def check(database: str, witnesses: Sequence[Witness]) -> tuple[Counter[str], float]:
    """Counts of moves, games and each violation, and the most seconds charged for one move."""
    logs: defaultdict[str, dict[int, Event]] = defaultdict(dict)
    with psycopg.connect(database) as connection:
        query = "SELECT table_id, sequence, body FROM events ORDER BY sequence"
        for table_id, sequence, body in connection.execute(query):
            logs[table_id][sequence] = decode_event(body)
        counts = Counter(misrated=_misrated(connection))
    for witness in witnesses:
        counts.update(_compare(witness, logs[witness.table.id]))
    events = [event for log in logs.values() for event in log.values()]
    endings = [event for event in events if isinstance(event, Ended)]
    counts["games"] = len(endings)
    counts["lost on time"] = sum(each.reason in ("time", "absence") for each in endings)
    return counts, max(event.charged for event in events if isinstance(event, Moved))


def _compare(witness: Witness, log: dict[int, Event]) -> dict[str, int]:
    table = witness.table
    told = [(move.sequence, move.seat, move.move) for move in table.moves]
    stored = [(n, event.seat, event.move) for n, event in log.items() if isinstance(event, Moved)]
    own = [turn for turn, (_, seat, _) in enumerate(stored, start=1) if seat == table.seat]
    turns = [move.turn for move in table.moves]
    ending = log[max(log)] if log else None
    result, scores = table.state.result, ending.scores if isinstance(ending, Ended) else ()
    return {
        "acknowledged": sum(seat == table.seat for _, seat, _ in told),
        "lost": len(set(told) - set(stored)) + bool(result and result.scores != scores),
        # A move that was applied twice would fill a turn for which its player sent another.
        "doubled": sum(witness.sent.get(turn) != stored[turn - 1][2] for turn in own)
        + (len(turns) - len(set(turns))),
        "reordered": told != sorted(told) or turns != sorted(turns),
        "missed": len(set(stored) - set(told)) if table.is_over else 0,
    }


def _misrated(connection: psycopg.Connection) -> int:
    """The players whose rating is not the sum of one change for each of their games."""
    players = connection.execute("""
        SELECT count(*), count(rating_change), sum(rating_change), min(games), min(rating)
        FROM seats JOIN tables ON id = table_id LEFT JOIN ratings USING (player)
        WHERE NOT aborted GROUP BY player
    """)
    return sum(
        not played == rated == counted
        or abs(Glicko2Rating().rating + change - rating) > _ROUNDING * played
        for played, rated, change, counted, rating in players
    )
