"""The AI at a chosen rating: the scales, the book, and how weak play errs."""

import itertools
import math
import random

import chess
import pytest

from ai.training.ratings import games
from ai.training.ratings.fit import Entrant, Fit, Outcome
from plyhall_ai.engine.engine import Engine
from plyhall_ai.engine.rating_scales import RatingScale, draw_level, read_scales
from plyhall_ai.games.chess.book import book_moves, read_book
from plyhall_ai.games.registry import GAME_AIS
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from plyhall_protocol.types import FULL_STRENGTH, MAX_ELO, MIN_ELO
from tests.support.paths import CHECKOUT

ENGINE = Engine(4)


def search(elo, seed=0, position=None, moves=(), game="chess", **fields):
    return ENGINE.search(Job(game, position, tuple(moves), seed=seed, elo=elo, **fields))


def test_every_game_with_an_ai_has_a_rising_scale_from_the_lowest_rating():
    assert {*GAME_AIS, "king-jack", "kuhn", "leduc"} <= set(read_scales())
    for scale in read_scales().values():
        assert all(low < high for low, high in itertools.pairwise(scale.ratings))
        assert sorted(scale.level_ratings) == list(scale.level_ratings)
        assert len(scale.level_ratings) == FULL_STRENGTH
        assert scale.ratings[0] <= MIN_ELO + 50
        assert scale.skill_at(scale.level_ratings[-1]) == scale.skill_at(MAX_ELO) == FULL_STRENGTH


def test_a_rating_between_two_measured_ones_is_interpolated():
    scale = RatingScale((1, 2, 8), (400, 600, 1200), ())
    assert [scale.skill_at(elo) for elo in (0, 400, 500, 700, 1200, 2000)] == [1, 1, 1.5, 3, 8, 8]
    rng = random.Random(1)
    levels = [draw_level(3.25, rng) for _ in range(1000)]
    assert set(levels) == {3, 4} and 200 < levels.count(4) < 300


@pytest.mark.parametrize(
    ("game", "weak", "strong", "count"),
    [
        ("chess", 400, 1000, 8),
        ("checkers", 400, 1000, 8),
        ("connect4", 400, 1100, 20),
    ],
)
def test_a_much_higher_rating_wins(game, weak, strong, count):
    players = games.ours(elo=strong), games.ours(elo=weak)
    assert sum(games.play(game, players, seed) for seed in range(count)) >= 0.75 * count


@pytest.mark.parametrize("game", ["chess:variant=960", "go:size=13", "chinese-checkers:players=3"])
def test_a_variant_plays_on_its_games_scale_and_repeats_with_its_seed(game):
    first, second = (search(500, seed=5, game=game) for _ in range(2))
    assert (first.move, first.nodes) == (second.move, second.nodes)
    assert first.nodes < 50_000


def test_above_the_scale_is_full_strength():
    limits = SearchLimits(nodes=3000)
    full, rated = search(None, limits=limits), search(MAX_ELO, limits=limits)
    assert (rated.pv, rated.score, rated.nodes) == (full.pv, full.score, full.nodes)


def test_a_game_without_a_scale_is_refused():
    with pytest.raises(JobFailed, match="no ratings at sticks; choose its strength with ai:level"):
        search(1000, game="sticks")


@pytest.mark.parametrize("elo", [400, 700, 1000, 1300])
def test_it_takes_a_piece_that_hangs(elo):
    knight_hangs = "r1bqkb1r/pppp1ppp/2n5/4p3/2B1P1n1/2N4P/PPPP1PP1/R1BQK1NR w KQkq - 0 5"
    assert {search(elo, seed, knight_hangs).move[2:] for seed in range(40)} == {"g4"}


def test_the_weaker_it_is_the_more_often_it_overlooks_a_threat():
    mate_is_threatened = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5"]

    def oversights(elo):
        board, count = chess.Board(), 0
        for move in mate_is_threatened:
            board.push_uci(move)
        for seed in range(30):
            after = board.copy()
            after.push_uci(search(elo, seed, moves=mate_is_threatened).move)
            count += "Qxf7#" in map(after.san, after.legal_moves)
        return count

    assert oversights(400) > oversights(1200) > oversights(2200) == 0


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/R3K3 w", "8/5pp1/4k3/8/8/8/5PP1/Q3K3 w"])
def test_the_weakest_finishes_a_won_game(fen):
    board, moves = chess.Board(fen), []
    while not board.is_game_over(claim_draw=True):
        elo = MIN_ELO if board.turn == chess.WHITE else 1500
        moves.append(search(elo, len(moves), chess.Board(fen).fen(), moves).move)
        board.push_uci(moves[-1])
    assert board.result() == "1-0"


def test_every_book_move_is_legal():
    for key in read_book():
        board = chess.Board(key)
        moves = book_moves(f"{key} 0 1")
        assert moves and all(chess.Move.from_uci(each.move) in board.legal_moves for each in moves)


def test_openings_vary_and_a_weaker_player_leaves_the_book_sooner():
    def opening(elo, seed):
        moves = []
        while not (result := search(elo, seed, moves=moves)).nodes:
            moves.append(result.move)
        return tuple(moves)

    weak, middling, strong = (
        [opening(elo, seed) for seed in range(30)] for elo in (400, 1200, 2000)
    )
    assert 0 < sum(map(len, weak)) < sum(map(len, middling)) < sum(map(len, strong))
    assert len(set(strong)) > 20
    assert len({line[0] for line in strong}) >= 4


def test_the_book_keeps_to_the_candidates_and_gives_way_to_several_lines():
    assert search(1500, candidates=("h2h4",)).move == "h2h4"
    assert len(search(1500, multi_pv=3).lines) == 3


def test_the_fit_recovers_known_ratings():
    rng, skills = random.Random(1), [0, 1, 2, 3, 4]
    outcomes = []
    for _ in range(3000):
        first, second = rng.uniform(0, 4), rng.uniform(0, 4)
        expected = 1 / (1 + 10 ** (150 * (second - first) / 400))
        pair = Entrant("skill", first), Entrant("skill", second)
        outcomes.append(Outcome(*pair, float(rng.random() < expected), 0))
    curve = Fit(skills, [], outcomes).curve()
    assert all(math.isclose(b - a, 150, abs_tol=35) for a, b in itertools.pairwise(curve))


def test_the_manual_lists_every_levels_rating():
    manual = (CHECKOUT / "docs/guide/strength.md").read_text()
    for scale in read_scales().values():
        assert " | ".join(map(str, scale.level_ratings)) in manual
