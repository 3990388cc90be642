import random

import pytest
from scipy import stats

from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_games.record_formats import format_named, steps
from plyhall_games.records.record import record_from
from plyhall_protocol.client.record_fields import record_fields
from plyhall_server.matches.pairing import ScheduledGame
from plyhall_server.matches.win_rates import WinRates
from plyhall_server.table import chance, clocks, commands, player_view
from plyhall_server.table.events import Ended, TimeControl
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table
from tests.support.tables import TIMEOUTS, match_context, new_table, run

THREE = ("alice", "bob", "carol")


def deal(table, now=0.0, moves=None):
    while table.mover == CHANCE and moves != []:
        for move in moves or chance.deal(table, table.game, random.Random(table.turn)):
            run(table, commands.MakeMove(CHANCE, table.turn, move), now)
        moves = moves and []


def bet(table, moves, now=0.0):
    for move in moves.split(","):
        deal(table, now)
        events = run(table, commands.MakeMove(table.mover, table.turn, move), now)
    deal(table, now)
    return events


def time_out(table):
    due = clocks.deadline(table, TIMEOUTS, 0)
    assert run(table, commands.Timeout(), due - 0.1) == []
    waited, (moved, *_) = due - table.turn_began, run(table, commands.Timeout(), due)
    assert moved.timed_out
    deal(table, due)
    return moved.seat, moved.move, waited


def test_a_slow_player_checks_or_folds_then_has_short_turns_until_it_moves():
    table = new_table("holdem", clock=TimeControl(per_move=30))
    bet(table, "call,check")
    assert time_out(table) == (1, "check", 30)
    bet(table, "bet 500", table.time)
    assert time_out(table) == (1, "fold", 10)
    assert (table.status, table.sitting_out, table.state.number) == ("playing", {1}, 2)
    bet(table, "call", table.time + 9)
    assert (table.sitting_out, table.clocks) == (set(), (30, 30))


def test_a_move_that_comes_too_late_is_replaced():
    table = new_table("holdem", clock=TimeControl(base=60))
    bet(table, "call,check,bet 300")
    (moved,) = bet(table, "all-in", now=61)
    assert (moved.move, moved.timed_out, moved.clock) == ("fold", True, 10)


def test_a_spent_clock_still_leaves_time_to_play():
    table = new_table("holdem", clock=TimeControl(base=60))
    bet(table, "call,check")
    bet(table, "check", now=59.5)
    assert table.clocks == (60, 10)


def test_a_player_who_was_away_comes_back_to_the_time_that_it_had_not_spent():
    table = new_table("holdem", clock=TimeControl(base=600))
    bet(table, "call,check")
    run(table, commands.SitOut(1), 60)
    bet(table, "check", 60)
    assert time_out(table) == (1, "check", 10)
    bet(table, "check,check", table.time)
    assert (table.sitting_out, table.clocks) == (set(), (600, 540))


def test_a_player_who_comes_late_has_its_whole_clock():
    table = new_table("holdem", clock=TimeControl(base=600))
    deal(table)
    assert time_out(table) == (0, "fold", TIMEOUTS.first_move)
    bet(table, "call,check", table.time)
    assert table.clocks == (600, 600)


def test_without_a_clock_only_the_first_timeout_is_long():
    table = new_table("holdem")
    deal(table)
    assert time_out(table) == (0, "fold", TIMEOUTS.idle)
    bet(table, "call", table.time)
    assert time_out(table) == (0, "check", 10)


def test_in_a_match_a_slow_program_forfeits():
    table = new_table("holdem", match=match_context())
    deal(table)
    (ending,) = run(table, commands.Timeout(), 100)
    assert (ending.reason, ending.scores) == ("no answer", (0, 1))


def test_a_leaver_is_folded_in_turn_and_dealt_no_more_hands():
    table = new_table("holdem:players=3,hands=2", THREE)
    deal(table)
    run(table, commands.Resign(1))
    assert [each.move for each in bet(table, "raise 300")] == ["raise 300", "fold"]
    bet(table, "fold")
    assert table.state.hand.stakes.stacks == (10_000, 0, 10_000)
    bet(table, "fold")
    assert table.ending.scores[1] == 0


def test_a_player_who_is_bust_has_a_settled_place():
    table = new_table("holdem:players=3,mode=sit-and-go", THREE)
    bet(table, "all-in,call,fold")
    (bust,) = table.state.out
    assert table.seats_in_play() == [1 - bust, 2]
    (ending,) = run(table, commands.Resign(2))
    assert [ending.utilities[seat] for seat in (bust, 2, 1 - bust)] == [-1, 0, 1]


@pytest.mark.parametrize("is_match", [False, True])
def test_only_a_match_scores_an_all_in_by_equity(is_match):
    table = new_table("holdem:hands=1", match=match_context() if is_match else None)
    deal(table, moves=["deal 2 Ks", "deal 1 As", "deal 2 Kh", "deal 1 Ah"])
    for move in table.game.split_moves(
        "call check flop 2c flop 7d flop 9c check check turn Td all-in call "
        "show 2 KsKh show 1 AsAh river Kd"
    ):
        run(table, commands.MakeMove(table.mover, table.turn, move))
    expected = 20_000 * 42 / 44 - 10_000 if is_match else -10_000
    assert table.ending.utilities == pytest.approx((expected, -expected), abs=0.01)


def test_the_interval_of_a_win_rate_comes_from_deals_played_from_every_seat():
    rates = WinRates(load_game("holdem:hands=10"))
    luck, skill = [random.Random(n).randint(-9_000, 9_000) for n in range(10)], [0, 200] * 5
    for number, entrants in enumerate([(0, 1), (1, 0)]):
        chips = [cards + (-1) ** number * edge for cards, edge in zip(luck, skill, strict=True)]
        batches = tuple((each, -each) for each in chips)
        ending = Ended(reason="", utilities=(sum(chips), -sum(chips)), batches=batches)
        rates.record(ScheduledGame(number, entrants, 0, 0), ending)
    rates.record(ScheduledGame(2, (0, 1), 1, 2), Ended(reason="absence", utilities=(-1e5, 1e5)))
    rates.record(ScheduledGame(3, (1, 0), 1, 2), Ended(reason="", utilities=(-9_000, 9_000)))
    assert (rates.rate(0), rates.rate(1)) == pytest.approx((100, -100))
    assert rates.error(0) == pytest.approx(stats.t.ppf(0.975, 9) * 100 / 3, rel=0.002)


@pytest.mark.parametrize("options", ["hands=4", "mode=sit-and-go,stack=400,level=1,ante=30"])
@pytest.mark.parametrize("seed", range(10))
def test_any_mix_of_bets_timeouts_and_leavers_ends_and_can_be_replayed(options, seed):
    rng, players = random.Random(seed), 2 + seed % 5
    table = new_table(f"holdem:players={players},{options}", "abcdef"[:players])
    while table.status != "over":
        if rng.random() < 0.05:
            run(table, commands.Resign(rng.choice(table.seats_in_play())))
        elif table.mover == CHANCE:
            deal(table, moves=chance.deal(table, table.game, rng))
        elif rng.random() < 0.1:
            run(table, commands.SitOut(table.mover))
        else:
            run(table, commands.MakeMove(table.mover, table.turn, rng.choice(list(table.legal))))
    scores = table.ending.scores
    assert all(scores[seat] < max(scores) for seat in (*table.ending.by, *table.state.out[:1]))
    assert Table.replay("t", table.game, [entry.event for entry in table.log]).state == table.state
    record = record_from(record_fields(player_view.record(table, Viewer(None, False, False))))
    hand_count = sum(any(hand.holes) for hand in (*table.state.earlier, table.state.hand))
    assert format_named("phhs").begin_file()(record).count("variant") == hand_count
    assert not record.moves or steps(record)[-1].state.chips == table.state.chips
