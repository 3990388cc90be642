import pytest

from plyhall_games.core.scores import scores_of
from plyhall_server.table import clocks
from plyhall_server.table.commands import (
    Abandon,
    Abort,
    Answer,
    MakeMove,
    Offer,
    Resign,
    Say,
    TakeSeat,
    Timeout,
)
from plyhall_server.table.events import (
    Declined,
    Ended,
    Moved,
    StoredEvaluation,
    TimeControl,
)
from tests.support.tables import TIMEOUTS, match_context, new_table, play, refusal_of, run

BLITZ = TimeControl(base=10, increment=2)


def test_clocks_start_after_each_sides_first_move():
    table = new_table(clock=BLITZ)
    play(table, "e4", now=30)
    play(table, "e5", now=55)
    assert table.clocks == (10, 10)
    assert clocks.clocks_at(table, 56.5) == (8.5, 10)
    play(table, "Nf3", now=58)
    assert table.clocks == (9, 10)


def test_a_time_for_each_move_is_not_saved_up():
    table = new_table(clock=TimeControl(per_move=5))
    play(table, "e4 e5 Nf3 Nc6")
    play(table, "Bb5", now=4.9)
    assert table.clocks == (5, 5)
    assert run(table, Timeout(), now=9.8) == []
    assert run(table, Timeout(), now=9.95)[0].reason == "time"


def test_lag_is_compensated_only_as_measured_and_only_from_a_small_quota():
    table, now, lag_compensation = new_table(clock=TimeControl(base=100)), 0, []
    play(table, "e4 e5")
    for own, reply, lag in [("a3", "a6", 0.05), ("b3", "b6", 9), ("c3", "c6", 9), ("d3", "d6", 9)]:
        now += 3
        lag_compensation.append(play(table, own, now, lag=lag)[0].lag_compensation)
        play(table, reply, now)
    assert lag_compensation == [0.05, 1.0, 0.15, 0.15]


def test_the_flag_waits_for_what_lag_would_be_compensated():
    table = new_table(clock=BLITZ)
    play(table, "e4 e5")
    assert run(table, Timeout(lag=0.3), now=10.2) == []
    play(table, "Nf3", now=10.25, lag=0.3)
    assert table.clocks[0] == pytest.approx(2.05)


def test_a_move_after_the_flag_ends_the_game_instead():
    table = new_table(clock=BLITZ)
    play(table, "e4 e5")
    (ending,) = play(table, "Nf3", now=10.01)
    assert (ending.reason, ending.utilities, table.clocks) == ("time", (-1, 1), (0, 10))


@pytest.mark.parametrize(
    ("fen", "moves", "utilities"),
    [
        ("8/8/8/4k3/4p3/4N3/4K3/8 b - - 0 1", "Kd4 Kd2", (1, -1)),
        ("8/8/3rk3/8/8/2K5/8/8 b - - 0 1", "Ke5 Kc4", (0, 0)),
    ],
)
def test_a_flag_fall_is_scored_by_the_game(fen, moves, utilities):
    table = new_table(clock=BLITZ, start=fen)
    play(table, moves)
    assert run(table, Timeout(), now=11)[0].utilities == utilities


def test_the_ai_pays_for_thinking_but_not_for_queueing_and_never_flags():
    table = new_table(players=("alice", "ai"), clock=BLITZ)
    play(table, "e4 e5 Nf3")
    assert run(table, Timeout(), now=500) == []
    play(table, "Nc6", now=500, thinking_time=0.5)
    assert table.clocks[1] == 11.5
    play(table, "Bb5", now=500)
    assert isinstance(play(table, "a6", now=600, thinking_time=99)[0], Moved)


def test_a_resend_changes_nothing_but_the_same_move_next_turn_is_new():
    table = new_table("connect4")
    play(table, "4 4")
    assert run(table, MakeMove(0, 1, "4")) == []
    assert refusal_of(table, MakeMove(0, 1, "5")) == "stale_turn"
    assert refusal_of(table, MakeMove(1, 3, "4")) == "not_your_turn"
    assert run(table, MakeMove(0, 3, "4"))[0].move == "4"


def test_a_takeback_restores_the_clocks_and_never_repeats_a_turn_number():
    table = new_table(clock=BLITZ)
    play(table, "e4 e5")
    play(table, "Nf3", now=5)
    play(table, "Nc6", now=6)
    run(table, Offer(0, "takeback"), now=7)
    run(table, Answer(1, "takeback", True), now=8)
    assert [move.move for move in table.moves()] == ["e2e4", "e7e5"]
    assert (table.turn, table.mover, clocks.clocks_at(table, 8)) == (6, 0, (10, 10))
    assert refusal_of(table, MakeMove(0, 5, "Bb5")) == "stale_turn"


def test_a_draw_offer_stands_until_the_other_side_moves():
    table = new_table()
    run(table, Offer(0, "draw"))
    play(table, "e4")
    assert table.offers == {"draw": (0,)}
    play(table, "e5")
    assert refusal_of(table, Answer(1, "draw", True)) == "not_allowed"
    run(table, Offer(1, "draw"))
    run(table, Answer(0, "draw", False))
    assert refusal_of(table, Offer(1, "draw")) == "not_allowed"
    run(table, Offer(0, "draw"))
    assert run(table, Answer(1, "draw", True))[0].scores == (0.5, 0.5)


def test_a_draw_among_three_needs_all_three():
    table = new_table("dice-race", ("alice", "bob", "cara"))
    run(table, Offer(2, "draw"))
    run(table, Answer(0, "draw", True))
    assert table.status == "playing"
    assert refusal_of(table, Offer(0, "takeback")) == "not_allowed"
    assert run(table, Answer(1, "draw", True))[0].reason == "agreement"


@pytest.mark.parametrize(
    ("kind", "rated", "score", "granted"),
    [
        ("takeback", False, 0, True),
        ("takeback", True, 0, False),
        ("draw", True, 10, False),
        ("draw", True, -200, True),
    ],
)
def test_the_ai_answers_offers_at_once(kind, rated, score, granted):
    table = new_table(players=("alice", "ai"), rated=rated)
    play(table, "e4 e5", evaluation=StoredEvaluation(score=score))
    assert isinstance(run(table, Offer(0, kind))[-1], Declined) != granted


def test_the_last_move_and_the_result_come_together():
    events = play(new_table(), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
    assert [type(event) for event in events] == [Moved, Ended]
    assert events[1].reason == "threefold repetition"


def test_a_game_can_be_aborted_until_everyone_has_moved():
    table = new_table(rated=True)
    play(table, "e4 e5")
    assert refusal_of(table, Abort(0)) == "not_allowed"
    table = new_table(rated=True)
    play(table, "e4")
    assert run(table, Abort(0))[0].utilities is None
    assert refusal_of(table, Resign(1)) == "game_over"


@pytest.mark.parametrize(
    ("terms", "moves", "deadline", "reason"),
    [
        ({"players": ("alice", None)}, "", 1000, "no-show"),
        ({"clock": BLITZ}, "e4", 60, "no-show"),
        ({}, "e4 e5", 1000, "abandonment"),
        ({"players": ("alice", "ai")}, "e4 e5", 100_000, "abandonment"),
        ({"match": match_context()}, "", 20, "no answer"),
        ({"match": match_context(), "clock": BLITZ}, "", 10.5, "time"),
    ],
)
def test_every_live_table_has_a_deadline(terms, moves, deadline, reason):
    table = new_table(**terms)
    if moves:
        play(table, moves)
    assert clocks.deadline(table, TIMEOUTS, 0) == deadline
    assert run(table, Timeout(), deadline - 0.01) == []
    (ending,) = run(table, Timeout(), deadline)
    assert (ending.reason, ending.scores is None) == (reason, reason == "no-show")


def test_open_seats_fill_and_empty_until_the_game_begins():
    table = new_table("dice-race", ("alice", None, None))
    run(table, TakeSeat("Bob"))
    assert run(table, TakeSeat("bob")) == []
    run(table, Abandon(1))
    run(table, TakeSeat("cara"))
    assert table.status == "waiting"
    run(table, TakeSeat("dan"))
    assert ([seat.name for seat in table.seats], table.status) == (
        ["alice", "cara", "dan"],
        "playing",
    )
    assert refusal_of(table, TakeSeat("bob")) == "not_allowed"


def test_a_request_is_carried_out_once():
    table = new_table()
    assert len(run(table, Say(0, "hello", request="alice 1"))) == 1
    assert run(table, Say(0, "hello", request="alice 1")) == []


def test_in_a_match_an_illegal_move_forfeits():
    (ending,) = play(new_table(match=match_context()), "e5")
    assert (ending.reason, ending.by, ending.scores) == ("illegal move", (0,), (0, 1))


@pytest.mark.parametrize(
    ("terms", "scores", "result"),
    [
        ({"win_score": 500, "win_plies": 4}, [-600, 600, -600, 600], (0, 1)),
        ({"win_score": 500, "win_plies": 4}, [600, 0, 600, 0], None),
        ({"win_score": 500, "win_plies": 4}, [600, 600, 600, 600], None),
        ({"draw_score": 10, "draw_plies": 2, "draw_after": 4}, [0, 0, 5, -5], (0.5, 0.5)),
        ({"max_plies": 4}, [0, 0, 0, 0], (0.5, 0.5)),
    ],
)
def test_adjudication_needs_both_players_to_agree(terms, scores, result):
    table = new_table(match=match_context(**terms))
    for move, score in zip(["e4", "e5", "d4", "d5"], scores, strict=True):
        play(table, move, evaluation=StoredEvaluation(score=score))
    assert (table.ending and table.ending.scores) == result


@pytest.mark.parametrize(
    ("utilities", "scores"),
    [((5, -5), (1, 0)), ((2, 2), (0.5, 0.5)), ((2, -1, -1), (1, 0.25, 0.25)), ((3,), (1,))],
)
def test_scores_rank_the_seats(utilities, scores):
    assert scores_of(utilities) == scores
