"""A table's stored log must always open, and go on where it stopped."""

from pathlib import Path

from plyhall_games.catalog import load_game
from plyhall_protocol.time_controls import Reading, reading
from plyhall_server.table.clocks import period_moves
from plyhall_server.table.events import decode_event
from plyhall_server.table.state import Table
from tests.support.example_games import EXAMPLES, offered

LOGS = Path(__file__).parent / "logs"


def events_of(name):
    return list(map(decode_event, (LOGS / f"{name}.jsonl").read_text("utf-8").splitlines()))


def test_a_log_with_byo_yomi_canadian_overtime_and_a_delay_is_replayed():
    events = events_of("overtime")
    table = Table.replay("t", load_game(events[0].game), events)
    assert [
        reading(table.setup.clock_of(seat), left, period_moves(table, seat))
        for seat, left in enumerate(table.clocks)
    ] == [
        Reading(30, True, periods=2),
        Reading(260, True, period_moves=24),
        Reading(23, delay=3),
    ]


def test_a_log_with_submitted_moves_is_replayed(monkeypatch):
    *playing, ending = events_of("simultaneous")
    with offered(monkeypatch, dilemma=EXAMPLES / "prisoners_dilemma.csv"):
        table = Table.replay("t", load_game(playing[0].game), playing)
    assert (table.movers, table.clocks, table.round.submitted[0].move) == ((1,), (57, 60), "defect")
    assert [move.fallback for move in table.moves()] == [False, True]
    assert (ending.fallbacks, table.setup.keeps_secrets) == ((0, 1), True)
