"""Simultaneous moves, fallback moves and lasting secrets, at a table with no server around it."""

import dataclasses

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.core.registry import FACTORIES, shared_instance
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.matrices.matrix_game import matrix_factory
from plyhall_protocol.errors import ErrorCode
from plyhall_server.live.archive import UnknownRules
from plyhall_server.table import clocks, commands, events, player_view
from plyhall_server.table.commands import MakeMove
from plyhall_server.table.events import TimeControl
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table
from tests.support.tables import TIMEOUTS, match_context, new_table, refusal_of, run

DILEMMA = Matrix("", ("Row", "Column"), (("share", "steal"),) * 2, ((3, 3), (0, 5), (5, 0), (1, 1)))
TRIO = Matrix("", ("A", "B", "C"), (("in", "out"),) * 3, tuple((n, 7 - n, 1) for n in range(8)))
TIMED = {"clock": TimeControl(base=60, increment=1), "match": match_context()}


@pytest.fixture(autouse=True)
def matrices(monkeypatch):
    shared_instance.cache_clear()
    monkeypatch.setitem(FACTORIES, "dilemma", matrix_factory(DILEMMA, "dilemma"))
    monkeypatch.setitem(FACTORIES, "trio", matrix_factory(TRIO, "trio"))


def choose(table, seat, move, now=0.0, **details):
    return run(table, MakeMove(seat, table.turn, move, **details), now)


def seen_by(table, seat, now=0.0):
    viewer = Viewer(seat, True, seat is not None, wants_observation=True)
    return player_view.update(table, viewer, after=0, now=now)


def replayed(table, rules=None):
    log = [events.decode_event(events.encode_event(entry.event)) for entry in table.log]
    return Table.replay(table.id, rules or table.game, log)


@pytest.mark.parametrize("first", [0, 1])
def test_nothing_that_others_are_sent_depends_on_a_choice_until_the_last(first):
    sent = []
    for move in ("share", "steal"):
        table = new_table("dilemma:rounds=2")
        choose(table, first, move)
        assert (seen_by(table, first).submitted, seen_by(table, first).legal) == (move, ())
        record = player_view.record(table, Viewer(None, False, False))
        job = player_view.job_for_mover(table, 1 - first)
        sent.append((seen_by(table, 1 - first), seen_by(table, None), record, job))
        choose(table, 1 - first, "share")
        shown = [(each.seat, each.move) for each in seen_by(table, None).events]
        assert shown == sorted([(first, move), (1 - first, "share")])
    assert sent[0] == sent[1]
    assert (sent[0][0].waiting_for, sent[0][0].legal) == ((1 - first,), ("share", "steal"))


def test_each_seat_is_to_move_and_spends_its_own_time():
    table = new_table("dilemma:rounds=2", **TIMED)
    assert [seen_by(table, seat).to_move for seat in (0, 1, None)] == [0, 1, 0]
    assert clocks.clocks_at(table, 4) == (56, 56)
    choose(table, 1, "steal", 4)
    assert clocks.clocks_at(table, 10) == clocks.clocks_at(replayed(table), 10) == (50, 57)
    choose(table, 0, "share", 10)
    assert clocks.clocks_at(table, 11) == (50, 56)
    assert [move.charged for move in table.moves()] == [10, 4]


def test_a_choice_is_final_and_a_resend_is_harmless():
    table = new_table("dilemma:rounds=2")
    turn = table.turn
    choose(table, 1, "STEAL")
    assert choose(table, 1, "steal") == []
    assert refusal_of(table, MakeMove(1, turn, "share")) == ErrorCode.NOT_YOUR_TURN
    assert refusal_of(table, MakeMove(0, turn, "dance")) == ErrorCode.ILLEGAL_MOVE
    table = replayed(table)
    choose(table, 0, "share")
    assert run(table, MakeMove(0, turn, "share")) == run(table, MakeMove(1, turn, "steal")) == []
    assert refusal_of(table, MakeMove(0, turn, "steal")) == ErrorCode.STALE_TURN


def test_only_a_seat_that_has_not_chosen_runs_out_of_time():
    table = new_table("dilemma", **TIMED)
    choose(table, 0, "steal", 1)
    assert run(table, commands.Timeout(), 60) == []
    run(table, commands.Timeout(), clocks.deadline(table, TIMEOUTS, 0))
    assert (table.ending.by, table.ending.scores) == ((1,), (1, 0))
    assert not seen_by(table, 1).events


def test_neither_seat_wins_if_both_run_out_of_time_together():
    table = new_table("dilemma", **TIMED)
    run(table, commands.Timeout(), 61)
    assert (table.ending.reason, table.ending.by, table.ending.scores) == (
        "time",
        (0, 1),
        (0.5, 0.5),
    )


def test_a_choice_outlasts_an_adjournment():
    table = new_table("dilemma")
    choose(table, 0, "steal")
    for kind, movers in (("adjourn", ()), ("resume", (1,))):
        run(table, commands.Offer(0, kind))
        run(table, commands.Answer(1, kind, accept=True))
        assert table.movers == movers
    choose(table, 1, "share")
    assert table.ending.utilities == (5, 0)


@pytest.mark.parametrize("leaver", [0, 1, 2])
@pytest.mark.parametrize("leaves_last", [False, True])
def test_rounds_go_on_without_a_seat_that_has_left(leaver, leaves_last):
    table = new_table("trio:rounds=2", ("alice", "bob", "carol"))
    others = tuple(seat for seat in range(3) if seat != leaver)
    steps = [commands.Resign(leaver), *(MakeMove(seat, table.turn, "in") for seat in others)]
    for command in reversed(steps) if leaves_last else steps:
        assert not table.plies
        run(table, command)
    assert (len(table.plies), table.movers, replayed(table).movers) == (3, others, others)
    for seat in others:
        choose(table, seat, "out")
    assert [move.seat for move in table.moves()] == [0, 1, 2] * 2
    assert table.ending.scores[leaver] == 0


def test_a_move_limit_ends_a_game_after_a_whole_round():
    table = new_table("dilemma:rounds=9", match=match_context(max_plies=3))
    for seat in (0, 1, 1, 0):
        choose(table, seat, "share")
    assert (len(table.plies), table.ending.reason) == (4, "move limit")


def test_a_fallback_move_is_marked_for_everyone_and_counted_in_the_result():
    table = new_table("dilemma", ("alice", "ai"))
    choose(table, 1, "steal", fallback=True)
    choose(table, 0, "share")
    table = replayed(table)
    record = player_view.record(table, Viewer(None, False, False))
    assert [each.fallback for each in seen_by(table, 0).events] == [False, True]
    assert [each.fallback for each in record.moves] == [False, True]
    assert record.result.fallbacks == (0, 1)


@pytest.mark.parametrize("keeps_secrets", [False, True])
def test_a_game_can_keep_its_secrets_after_the_end(keeps_secrets, monkeypatch):
    kuhn = load_game("kuhn")
    monkeypatch.setattr(kuhn, "facts", dataclasses.replace(kuhn.facts, keeps_secrets=keeps_secrets))
    table = new_table("kuhn", keeps_secrets=keeps_secrets)
    cards = []
    while table.mover == -1:
        cards.append(next(iter(table.legal)))
        choose(table, -1, cards[-1])
    run(table, commands.Resign(0))

    def recorded(table, seat):
        return [each.move for each in player_view.record(table, Viewer(seat, False, True)).moves]

    assert recorded(table, 0) == ([cards[0], "?"] if keeps_secrets else cards)
    assert recorded(table, None) == (["?", "?"] if keeps_secrets else cards)
    without_rules = replayed(table, UnknownRules(table.setup))
    assert recorded(without_rules, 0) == (["?", "?"] if keeps_secrets else cards)
