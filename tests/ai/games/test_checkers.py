"""The checkers tablebase and evaluation."""

import random

import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.checkers.retrograde import RetrogradeAnalysis
from plyhall_ai.games.checkers.tablebase import Tablebase, pack, shipped_tablebase
from plyhall_ai.games.registry import ai_for
from plyhall_games.builtin.checkers.fen import Setup, format_fen
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.record_formats import read_games
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support import needs

GAME, ENGINE = load_game("checkers"), Engine(4)
TWO_KINGS_AND_ONE = "B:WK28:BK1,K5"


def run_search(position=None, moves=(), level=8, seed=0, **limits):
    return ENGINE.search(
        Job("checkers", position, tuple(moves), SearchLimits(**limits), level, seed)
    )


def random_endings(pieces, count):
    rng = random.Random(pieces)
    for _ in range(count):
        squares, blacks = rng.sample(range(1, 33), pieces), rng.randint(1, pieces - 1)
        kings = [square for square in squares if rng.random() < 0.5]
        setup = Setup((squares[:blacks], squares[blacks:]), kings, rng.randrange(2), 0)
        yield GAME.parse_position(format_fen(setup))


def plies_by_looking_ahead(state):
    """What the table should hold for a state, going by what it holds for the next ones."""
    if GAME.is_end(state):
        return 0
    following = []
    for move in GAME.actions(state):
        after = GAME.successor(state, move)
        known = shipped_tablebase().win_in(GAME.position(after))
        is_listed = known is not None and not GAME.is_end(after)
        following.append((abs(known) or None) if is_listed else plies_by_looking_ahead(after))
    if losses := [plies for plies in following if plies is not None and plies % 2 == 0]:
        return min(losses) + 1
    return None if None in following else max(following) + 1


@pytest.mark.parametrize("pieces", [2, 3, 4])
def test_each_entry_follows_from_the_entries_after_it(pieces):
    results = set()
    for state in random_endings(pieces, 400):
        if (win_in := shipped_tablebase().win_in(GAME.position(state))) is not None:
            plies = plies_by_looking_ahead(state) or 0
            assert win_in == (plies if plies % 2 else -plies), GAME.position_text(state)
            results.add((win_in > 0) - (win_in < 0))
    assert results == {-1, 0, 1}


def test_retrograde_analysis_gives_the_shipped_table():
    analysis, plies = RetrogradeAnalysis(max_pieces=2), 0
    while analysis.settle(plies):
        plies += 1
    fresh = Tablebase(pack(bytes(analysis.table)))
    for position in map(GAME.position, random_endings(2, 1000)):
        assert fresh.win_in(position) == shipped_tablebase().win_in(position)


def test_the_published_problems_of_four_pieces_have_their_results():
    solved = 0
    for each in read_games(needs.reference_data("checkers/pdn/beginner.pdn")):
        position = GAME.position(state_after(GAME, each.record.start))
        if sum(map(len, position.setup().pieces)) <= 4:
            win_in = run_search(each.record.start, seconds=60).win_in
            assert (win_in > 0) + (win_in == 0) / 2 == each.record.scores[position.seat_to_move()]
            solved += 1
    assert solved


def test_an_ending_is_proven_with_its_whole_line():
    result = run_search(TWO_KINGS_AND_ONE, seconds=60)
    assert result.win_in == len(result.pv) > 20
    assert GAME.utility(state_after(GAME, TWO_KINGS_AND_ONE, result.pv)) == (1, -1)
    assert run_search(TWO_KINGS_AND_ONE, result.pv[:1], seconds=60).win_in == 1 - result.win_in
    assert run_search("B:WK28:BK1", seconds=60).win_in == 0


@pytest.mark.parametrize(
    ("counter", "moves"), [(":H70", []), ("", ["1-6", "28-32", "6-1", "32-28"])]
)
def test_no_win_is_claimed_that_a_draw_by_rule_might_stop(counter, moves):
    assert not run_search(TWO_KINGS_AND_ONE + counter, moves, nodes=2000).win_in


def test_the_search_reaches_into_the_table_at_full_strength_only():
    full, weaker = (run_search("B:WK28,K18:BK1,K10,K14", level=level, depth=2) for level in (8, 7))
    assert weaker.score < 2000 < full.score


def test_pending_captures_are_played_out_at_the_horizon():
    """Giving up a man wins two."""
    assert run_search("W:W22,23,27,32:B1,2,14,15", depth=1).move == "23-18"


def test_the_evaluation_favours_neither_colour():
    rng, state = random.Random(1), GAME.initial_state()
    while not GAME.is_end(state):
        (black, white), kings, side, _ = GAME.position(state).setup()
        black, white, kings = ([33 - square for square in each] for each in (black, white, kings))
        turned = GAME.parse_position(format_fen(Setup((white, black), kings, 1 - side, 0)))
        assert (
            ai_for(GAME).evaluator(state).quiescence_inputs()
            == ai_for(GAME).evaluator(turned).quiescence_inputs()
        )
        state = GAME.successor(state, rng.choice(GAME.actions(state)))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_higher_level_beats_a_lower(seat):
    state, moves = GAME.initial_state(), []
    while not GAME.is_end(state):
        moves.append(run_search(moves=moves, level=5 if GAME.player(state) == seat else 1).move)
        state = GAME.successor(state, moves[-1])
    assert GAME.utility(state)[seat] == 1
