"""A stored log with simultaneous moves must always open, and go on where it stopped."""

from pathlib import Path

from plyhall_games.catalog import load_game
from plyhall_server.table.events import decode_event
from plyhall_server.table.state import Table
from tests.support.example_games import EXAMPLES, offered


def test_a_log_with_submitted_moves_is_replayed(monkeypatch):
    (sample,) = Path(__file__).parent.glob("samples/*/simultaneous-events.jsonl")
    *playing, ending = map(decode_event, sample.read_text().splitlines())
    with offered(monkeypatch, dilemma=EXAMPLES / "prisoners_dilemma.csv"):
        table = Table.replay("t", load_game(playing[0].game), playing)
    assert (table.movers, table.clocks, table.round.submitted[0].move) == ((1,), (57, 60), "defect")
    assert [move.fallback for move in table.moves()] == [False, True]
    assert (ending.fallbacks, table.setup.keeps_secrets) == ((0, 1), True)
