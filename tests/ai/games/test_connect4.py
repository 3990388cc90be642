"""The connect four solver and its opening book."""

import functools
import random
import threading

import pytest

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.games.connect4.book import book_key, book_move
from plyhall_ai.games.connect4.solver import Solver, SolveTimeout
from plyhall_games.builtin.connect4.position import Connect4Position
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support import needs

GAME = load_game("connect4")
ENGINE = Engine(8)


def run_search(position, affinity_key="", candidates=(), **limits):
    job = Job(
        "connect4",
        position,
        (),
        SearchLimits(**limits),
        affinity_key=affinity_key,
        candidates=candidates,
    )
    return ENGINE.search(job)


@functools.cache
def minimax(state):
    if GAME.is_end(state):
        return -((44 - len(state)) // 2) if any(GAME.utility(state)) else 0
    return max(-minimax(GAME.successor(state, move)) for move in GAME.actions(state))


def late_position(rng, plies):
    while True:
        state = b""
        while len(state) < plies:
            after = [GAME.successor(state, move) for move in GAME.actions(state)]
            if not (going_on := [each for each in after if not GAME.is_end(each)]):
                break
            state = rng.choice(going_on)
        else:
            return state


def test_every_move_and_target_agree_with_minimax():
    rng, solver = random.Random(4), Solver(4096)
    for plies in [*range(33, 42)] * 12:
        state = late_position(rng, plies)
        for move in GAME.actions(state):
            score, column = -minimax(GAME.successor(state, move)), int(move) - 1
            for target in range(-6, 7):
                found = solver.move_reaching(Connect4Position(state), target, [column])
                assert found == (column if score >= target else None), (state, move, target)


@pytest.mark.parametrize(("name", "count"), [("L2_R1", 300), ("L2_R2", 60), ("L1_R1", 40)])
def test_published_scores_with_a_line_that_ends_as_promised(name, count):
    for line in needs.reference_data(f"connect4/Test_{name}").read_text().splitlines()[:count]:
        position, score = line.split()
        result = run_search(position)
        winner_stones = (len(position) + abs(result.win_in) + 1) // 2
        sign = (result.win_in > 0) - (result.win_in < 0)
        assert int(score) == sign * (22 - winner_stones), line
        end = state_after(GAME, position, result.pv)
        if len(result.pv) == result.depth:
            assert GAME.utility(end)[len(position) % 2] == sign


def test_the_book_answers_at_once_and_in_mirror_image():
    result = run_search("", "a game", seconds=60)
    assert (result.move, result.win_in, result.nodes) == ("4", 41, 0)
    assert book_move(b"41") + book_move(b"47") == 6
    assert book_key(b"4152") == book_key(b"5241") != book_key(b"1425")


def test_the_first_seat_has_a_proven_win_at_every_move():
    rng = random.Random(9)
    for _ in range(12):
        state = b""
        while not GAME.is_end(state):
            if len(state) % 2:
                state = GAME.successor(state, rng.choice(GAME.actions(state)))
                continue
            result = run_search(state.decode(), "a game", nodes=2_000_000)
            assert result.win_in > 0, state
            state = GAME.successor(state, result.move)
        assert GAME.utility(state)[0] == 1


def test_candidates_confine_the_book_and_the_proof():
    assert run_search("", candidates=("1",), nodes=5000).move == "1"
    result = run_search("121212", candidates=("7",), nodes=5000)
    assert (result.move, result.win_in) == ("7", -2)


def test_a_position_too_hard_to_prove_gets_an_estimate_within_the_limits():
    result = run_search("4", nodes=20_000)
    assert result.win_in is None
    assert result.depth > 2
    assert result.nodes <= 20_000


def test_giving_up_leaves_nothing_false_in_the_table():
    solver, position = Solver(2**20), Connect4Position(b"274552224131661")
    for nodes in range(1, 400, 7):
        solver.allow(SearchControl(), nodes=nodes)
        with pytest.raises(SolveTimeout):
            solver.move_reaching(position, 1)
    solver.allow(SearchControl())
    assert solver.move_reaching(position, 1) is None
    assert solver.move_reaching(position, 0) is not None


def test_a_proof_can_be_stopped():
    job = Job("connect4", "1")
    control = control_for(job)
    threading.Timer(0.05, control.stop).start()
    assert ENGINE.search(job, control=control).move in "1234567"
