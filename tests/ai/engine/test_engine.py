import functools
import random
import threading

import chess
import pytest

from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.levels import LEVELS
from plyhall_games.catalog import load_game
from plyhall_games.core.game import Facts, state_after
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support import needs
from tests.support.tiny_games import Sticks

ENGINE = Engine(4)


def run_search(game, position=None, moves="", level=8, seed=0, **limits):
    return ENGINE.search(
        Job(game, position, tuple(moves.split()), SearchLimits(**limits), level, seed)
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_tic_tac_toe_is_never_lost_against_any_line(seat):
    game = load_game("tictactoe")

    @functools.cache
    def worst(moves):
        state = state_after(game, moves=moves)
        if game.is_end(state):
            return game.utility(state)[seat]
        if game.player(state) != seat:
            return min(worst((*moves, move)) for move in game.actions(state))
        return worst((*moves, run_search("tictactoe", moves=" ".join(moves), seconds=60).move))

    assert worst(()) == 0


@pytest.mark.parametrize(
    ("game", "position", "moves", "move", "win_in"),
    [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "", "a1a8", 1),
        ("chess", "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -", "", "g3g6", 3),
        ("chess", "7k/8/6K1/8/8/8/8/R7 b - - 0 1", "", "h8g8", -2),
        ("chess", "4Q3/8/1p4pk/1PbB1p1p/7P/p3P1PK/P3qP2/8 w - - 99 88", "", "e8h8", 1),
        ("chess", "7k/8/8/8/8/8/1q6/K7 w - - 0 1", "", "a1b2", 0),
        ("connect4", "112233", "", "4", 1),
        ("tictactoe", None, "a1", "b2", 0),
        ("sticks", None, "", "2", 5),
    ],
)
def test_proven_results(game, position, moves, move, win_in):
    result = run_search(game, position, moves, depth=12)
    assert (result.move, result.win_in) == (move, win_in)


def test_an_even_estimate_is_not_a_proven_draw(monkeypatch):
    monkeypatch.setattr(Sticks, "evaluate", lambda *_: 0)
    result = run_search("sticks:count=100", depth=3)
    assert (result.score, result.win_in) == (0, None)


def test_connect_four_endings_have_their_published_scores():
    for line in needs.reference_data("connect4/Test_L3_R1").read_text().splitlines()[:300]:
        position, score = line.split()
        win_in = run_search("connect4", position, nodes=200_000).win_in
        winner_stones = (len(position) + abs(win_in) + 1) // 2
        assert int(score) == (win_in and (22 - winner_stones) * (1 if win_in > 0 else -1)), line


def test_quiescence_sees_past_the_horizon():
    fen = "6k1/5ppp/2p5/3p4/8/8/5PPP/3R2K1 w - - 0 1"
    assert run_search("chess", fen, depth=1).move != "d1d5"


def test_the_losing_side_takes_a_repetition_from_the_games_history():
    fen, shuffle = "6k1/8/8/8/8/8/1q6/6NK b - - 0 1", "Kg7 Nf3 Kg8 Ng1 Kg7 Nf3 Kg8"
    result = run_search("chess", fen, shuffle, depth=6)
    assert (result.move, result.score) == ("f3g1", 0)


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"])
def test_a_bare_king_is_mated(fen):
    game, moves = load_game("chess"), []
    while not game.is_end(state := state_after(game, fen, moves)):
        moves.append(run_search("chess", fen, " ".join(moves), nodes=60_000).move)
    assert game.end_reason(state) == "checkmate"


def test_the_chess_evaluation_favours_neither_colour():
    game, rng, board = load_game("chess"), random.Random(3), chess.Board()
    while not board.is_game_over():
        states = [game.parse_position(each.fen()) for each in (board, board.mirror())]
        plain, mirrored = (ai_for(game).evaluator(state).quiescence_inputs()[0] for state in states)
        assert plain == mirrored, board.fen()
        board.push(rng.choice(list(board.legal_moves)))


# Full strength also reduces along the principal variation, so its line can be shorter.
@pytest.mark.parametrize(("level", "plies"), [(7, 7), (8, 5)])
def test_each_depth_is_reported_with_a_legal_line(level, plies):
    reports = []
    final = ENGINE.search(Job("chess", limits=SearchLimits(depth=7), level=level), reports.append)
    assert [result.depth for result in reports] == list(range(1, 8))
    assert final.pv == reports[-1].pv
    assert len(final.pv) >= plies
    state_after(load_game("chess"), moves=final.pv)


@pytest.mark.parametrize("limits", [{"nodes": 1}, {"seconds": 0}])
def test_there_is_always_a_legal_move(limits):
    game = load_game("chess")
    assert run_search("chess", **limits).move in game.actions(game.initial_state())


def test_the_soft_deadline_ends_at_a_whole_depth_and_a_forced_move_is_instant():
    assert run_search("chess", seconds=60, soft_seconds=0).depth == 1
    forced = "rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2"
    assert run_search("chess", forced, seconds=60, soft_seconds=60).depth == 1


@pytest.mark.parametrize(
    ("game", "style"),
    [("chess", None), *(("chinese-checkers:players=3", style) for style in ("maxn", "paranoid"))],
)
def test_a_search_without_limits_stops_when_told_from_another_thread(game, style):
    job, under_way = Job(game, style=style), threading.Event()
    control, answers = control_for(job), []
    thread = threading.Thread(
        target=lambda: answers.append(ENGINE.search(job, lambda _: under_way.set(), control))
    )
    thread.start()
    under_way.wait()
    control.stop()
    thread.join()
    assert answers[0].depth >= 1


@pytest.mark.parametrize("level", range(1, 8))
def test_levels_are_node_limits_and_repeat_exactly(level):
    first, second = (run_search("chess", level=level, seed=5, seconds=60) for _ in range(2))
    assert first.nodes == (20 if level == 1 else LEVELS[level].nodes)
    assert (first.pv, first.score) == (second.pv, second.score)


def test_seeds_vary_the_opening():
    assert len({run_search("chess", level=4, seed=seed).move for seed in range(1, 20)}) > 3


@pytest.mark.parametrize(
    ("game", "moves", "cause"),
    [
        ("no-such-game", "", "no game is named"),
        ("chess", "f3 e5 g4 Qh4", "over: checkmate"),
        ("chess", "e4 e4", "move 2"),
    ],
)
def test_a_job_that_cannot_be_done_says_why(game, moves, cause):
    with pytest.raises(JobFailed, match=cause):
        run_search(game, moves=moves, depth=1)


def test_a_plain_games_exception_passes_through_the_compiled_search(monkeypatch):
    class Faulty(Sticks):
        facts = Facts(name="faulty")

        def evaluate(self, state):
            raise KeyError("from the game")

    monkeypatch.setattr("plyhall_ai.engine.engine.load_game", lambda _: Faulty())
    with pytest.raises(KeyError, match="from the game"):
        run_search("faulty", depth=10)
