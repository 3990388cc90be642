"""A stored log with overtime or a delay must always open with the same clocks."""

from pathlib import Path

from plyhall_games.catalog import load_game
from plyhall_protocol.time_controls import Reading, reading
from plyhall_server.table.clocks import period_moves
from plyhall_server.table.events import decode_event
from plyhall_server.table.state import Table


def test_a_log_with_byo_yomi_canadian_overtime_and_a_delay_is_replayed():
    (sample,) = Path(__file__).parent.glob("samples/*/overtime-events.jsonl")
    events = list(map(decode_event, sample.read_text().splitlines()))
    table = Table.replay("t", load_game(events[0].game), events)
    assert [
        reading(table.setup.clock_of(seat), left, period_moves(table, seat))
        for seat, left in enumerate(table.clocks)
    ] == [
        Reading(30, True, periods=2),
        Reading(260, True, period_moves=24),
        Reading(23, delay=3),
    ]
