import pytest

from plyhall_games.catalog import load_game
from plyhall_server.table import commands
from plyhall_server.table.events import Seat, TableCreated, TimeControl, TournamentContext
from plyhall_server.table.state import Table
from plyhall_server.tournaments.game_tables import result_of
from plyhall_server.tournaments.results.notation import result_text
from tests.support.tables import TIMEOUTS, play, run

GRACE = TIMEOUTS.first_move


def table_with(present, spec="chess", clock=None):
    game = load_game(spec)
    seats = tuple(
        Seat(role=role, kind="user", name=f"p{n}", owner=f"p{n}", taken=False)
        for n, role in enumerate(game.facts.seats)
    )
    context = TournamentContext(name="cup", game_number=1, round=1, allows_berserk=True)
    setup = TableCreated(
        game=spec, seats=seats, creator="org", created=0, clock=clock, tournament=context
    )
    table = Table.replay("t", game, [setup])
    for seat in present:
        run(table, commands.TakeSeat(f"p{seat}"))
    return table


def wait(table, now):
    while table.status != "over" and run(table, commands.Timeout(), now):
        pass


def result(table):
    return result_text(result_of([entry.event for entry in table.log]))


@pytest.mark.parametrize(
    ("present", "text"), [((), "-/-"), ((0,), "+/-"), ((1,), "-/+"), ((0, 1), "-/+")]
)
def test_whoever_does_not_come_or_make_a_first_move_forfeits(present, text):
    table = table_with(present)
    wait(table, GRACE - 1)
    assert table.status != "over"
    wait(table, GRACE)
    assert result(table) == text


def test_a_larger_table_begins_without_those_who_do_not_come():
    table = table_with((1, 3), "chinese-checkers:players=4")
    wait(table, GRACE)
    assert (table.status, table.seats_in_play()) == ("playing", [1, 3])
    run(table, commands.Resign(1), GRACE)
    assert result(table) == "-/0.67/-/1"


def test_one_player_alone_wins_a_larger_table():
    table = table_with((1,), "chinese-checkers:players=3")
    wait(table, GRACE)
    assert result(table) == "-/+/-"


@pytest.mark.parametrize(("base", "increment", "left"), [(180, 2, 90), (60, 2, 60)])
def test_berserk_halves_a_clock_once_unless_it_is_mostly_increment(base, increment, left):
    table = table_with((0, 1), clock=TimeControl(base=base, increment=increment))
    for _ in range(2):
        run(table, commands.Berserk(0))
    play(table, "e2e4 e7e5 d2d4 d7d5")
    assert table.clocks == (left, base + increment)
