"""Any commands at any times: the stored log must always rebuild the live table."""

import contextlib
import math

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from plyhall_protocol.errors import RequestError
from plyhall_server.table import clocks, commands
from plyhall_server.table.decisions import decide
from plyhall_server.table.events import Ended, Moved, TimeControl, decode_event, encode_event
from plyhall_server.table.state import Table
from tests.support.tables import TIMEOUTS, new_table

SEATINGS = [
    ("tictactoe", ("alice", "bob")),
    ("connect4", ("alice", None)),
    ("chess", ("alice", "bob")),
    ("chess", ("ai", "alice")),
    ("dice-race", ("alice", None, "ai")),
    ("dice-race", ("alice", "bob", "cara")),
    ("chinese-checkers:players=4", ("alice", "bob", "ai", "cara")),
    ("secret-card", ("alice", "bob")),
]
CLOCKS = [
    None,
    TimeControl(base=30, increment=1),
    TimeControl(per_move=10),
    TimeControl(base=5, periods=3, period=10),
    TimeControl(base=5, period_moves=2, period=30),
    TimeControl(base=30, delay=5),
]
numbers = st.integers(0, 100)
kinds = st.sampled_from(["draw", "takeback"])


class TableMachine(RuleBasedStateMachine):
    @initialize(
        seating=st.sampled_from(SEATINGS), clock=st.sampled_from(CLOCKS), rated=st.booleans()
    )
    def open(self, seating, clock, rated):
        self.table = new_table(*seating, clock=clock, rated=rated)
        self.stored = [encode_event(self.table.setup)]
        self.now = 0.0

    def rebuilt(self):
        return Table.replay("t", self.table.game, map(decode_event, self.stored))

    def submit(self, command):
        events = []
        with contextlib.suppress(RequestError):
            events = decide(self.table, command, self.now, TIMEOUTS)
        assert self.table == self.rebuilt(), "deciding must change nothing"
        for event in events:
            self.table.apply(event)
            self.stored.append(encode_event(event))
        if events and (command.request or isinstance(events[0], Moved)):
            assert decide(self.table, command, self.now, TIMEOUTS) == [], "a resend must be idle"

    def user_seat(self, number):
        seats = [index for index, seat in enumerate(self.table.seats) if seat.owner]
        return seats[number % len(seats)]

    @rule(seconds=st.floats(0, 12) | st.sampled_from([59.9, 61, 2000]))
    def wait(self, seconds):
        self.now += seconds

    @rule(choices=st.lists(numbers, min_size=1, max_size=5), lag=st.floats(0, 3))
    def play(self, choices, lag):
        table = self.table
        for choice in choices:
            if table.mover is not None:
                actions = table.game.actions(table.state)
                move = table.game.move_text(table.state, actions[choice % len(actions)])
                self.submit(commands.MakeMove(table.mover, table.turn, move, lag))

    @rule(seat=numbers, turn=st.integers(0, 8), move=st.sampled_from(["4", "b2", "e4", "", "\0"]))
    def play_wildly(self, seat, turn, move):
        self.submit(commands.MakeMove(self.user_seat(seat), turn, move))

    @rule(name=st.sampled_from(["alice", "Bob", "cara"]))
    def sit(self, name):
        self.submit(commands.TakeSeat(name))

    @rule(seat=numbers, kind=kinds, request=numbers)
    def offer(self, seat, kind, request):
        self.submit(commands.Offer(self.user_seat(seat), kind, request=f"o{request}"))

    @rule(seat=numbers, kind=kinds, accept=st.booleans())
    def answer(self, seat, kind, accept):
        self.submit(commands.Answer(self.user_seat(seat), kind, accept))

    @rule(seat=numbers)
    def agree_a_takeback(self, seat):
        self.submit(commands.Offer(self.user_seat(seat), "takeback"))
        self.submit(commands.Answer(self.user_seat(seat + 1), "takeback", True))

    @rule(seat=numbers, text=st.text(max_size=5), request=numbers)
    def say(self, seat, text, request):
        self.submit(commands.Say(self.user_seat(seat), text, request=f"s{request}"))

    @rule(seat=numbers, way=st.sampled_from([commands.Resign, commands.Abort, commands.Abandon]))
    def leave(self, seat, way):
        if seat % 3 == 0:
            self.submit(way(self.user_seat(seat)))

    @rule(lag=st.floats(0, 3))
    def expire(self, lag):
        self.submit(commands.Timeout(lag))

    @invariant()
    def the_log_is_the_table(self):
        assert self.rebuilt() == self.table

    @invariant()
    def the_table_makes_sense(self):
        table = self.table
        turns = [entry.turn for entry in table.log if isinstance(entry.event, Moved)]
        assert turns == sorted(set(turns))
        assert not any(isinstance(entry.event, Ended) for entry in table.log[:-1])
        assert (table.status == "playing") == (table.mover is not None)
        assert table.mover not in [departure.seat for departure in table.forfeits]
        assert all(seconds >= 0 for seconds in table.clocks)
        waits_for_a_user = table.mover not in (None, -1) and table.seats[table.mover].kind == "user"
        if waits_for_a_user or table.status == "waiting":
            assert clocks.deadline(table, TIMEOUTS, 0) < math.inf


TestTableMachine = TableMachine.TestCase
TestTableMachine.settings = settings(max_examples=150, stateful_step_count=30)
