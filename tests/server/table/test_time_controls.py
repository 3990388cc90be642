from msgspec.structs import replace

from plyhall_clients.net.records import as_record
from plyhall_games.builtin.chess.formats import pgn_writer
from plyhall_server.table import clocks, commands, player_view
from plyhall_server.table.events import LastTurn, TimeControl
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table
from tests.support.tables import THREE, match_context, new_table, play, run


def test_a_period_adds_its_time_and_a_seat_may_have_its_own_control():
    usual = new_table(clock=TimeControl(base=60, moves=2), match=match_context()).setup
    white, black = usual.seats
    odds = replace(usual, seats=(white, replace(black, clock=TimeControl(per_move=5))))
    table = Table.replay("t", new_table().game, [odds])
    assert (table.clocks, clocks.moves_to_go(table, 0)) == ((60, 5), 2)
    play(table, "e4 e5", now=10)
    assert (table.clocks, clocks.moves_to_go(table, 0)) == ((50, 5), 1)
    play(table, "d4", now=30)
    assert (table.clocks, clocks.moves_to_go(table, 0)) == ((90, 5), 2)
    assert play(table, "d5", now=36)[0].reason == "time"


def test_a_resignation_keeps_the_time_spent_on_that_turn():
    table = new_table(clock=TimeControl(base=60, increment=2), match=match_context())
    play(table, "e4", now=1)
    (ending,) = run(table, commands.Resign(1), now=21)
    assert ending.last_turn == LastTurn(seat=1, charged=20, clock=40)
    replayed = Table.replay("t", table.game, [entry.event for entry in table.log])
    assert table.clocks == replayed.clocks == (61, 40)
    assert player_view.record_header(table).result.last_turn.seconds == 20

    table = new_table(THREE, "abc", clock=TimeControl(base=60), match=match_context())
    run(table, commands.Resign(0), now=15)
    assert table.clocks == (45, 60, 60)


def test_a_pgn_says_how_long_the_resigning_player_thought():
    table = new_table(clock=TimeControl(base=60), match=match_context())
    play(table, "e4", now=1)
    run(table, commands.Resign(1), now=21)
    record = as_record(player_view.record(table, Viewer(None, False, False)))
    text = " ".join(pgn_writer.write(record).split())
    assert "Black spent 20.000 s on the next turn, and had 40.000 s left. } 1-0" in text
