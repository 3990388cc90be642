"""Plays games inside this process, where a weak player's game takes a few milliseconds."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

import chess
import chess.engine
from msgspec.structs import replace

from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.registry import ai_for
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

Player: TypeAlias = Callable[[Job], SearchResult]

STOCKFISH_RATINGS = (1500, 1900, 2300)
"""The values of `UCI_Elo` that anchor the chess scale."""
MIN_SKILL_TO_ADJUDICATE = 4.5
"""A weaker player may still throw a won game away."""

_MIN_STOCKFISH_DEPTH = 7  # Deeper than it needs, since its table helps the next move.
_MAX_STOCKFISH_DEPTH = 10  # About what it reaches at 5+0.05, with the four lines that it needs.
# With a soft limit a forced move is made at once, as it is at a table.
_NO_HURRY = SearchLimits(soft_seconds=3600)
_FULL_STRENGTH_LIMITS = {
    "backgammon": replace(_NO_HURRY, nodes=60_000),
    "checkers": replace(_NO_HURRY, nodes=500_000),
    "chess": replace(_NO_HURRY, nodes=200_000),
    "chinese-checkers": replace(_NO_HURRY, nodes=400_000),
    "connect4": replace(_NO_HURRY, nodes=1_000_000),
    "go": replace(_NO_HURRY, depth=11),
}
"""Less than full strength gets against a person, so its rating is a lower bound."""
_PLIES_TO_WIN, _DECISIVE_SHARE = 4, 0.6
_PLIES_TO_DRAW, _LEVEL_SCORE, _EARLIEST_DRAW = 12, 20, 70
_ENGINE = Engine()


def ours(level: int = FULL_STRENGTH, elo: int | None = None, skill: float | None = None) -> Player:
    def move(job: Job) -> SearchResult:
        limits = _FULL_STRENGTH_LIMITS.get(job.game, _NO_HURRY)
        return _ENGINE.search(replace(job, level=level, elo=elo, limits=limits), skill=skill)

    return move


def stockfish(engine: chess.engine.SimpleEngine, elo: int) -> Player:
    """Stockfish at a `UCI_Elo`, for one game. It stops near the depth that fixes its move."""
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})
    depth = min(max(deciding_depth(elo), _MIN_STOCKFISH_DEPTH), _MAX_STOCKFISH_DEPTH)
    limit, game = chess.engine.Limit(depth=depth), object()

    def move(job: Job) -> SearchResult:
        board = chess.Board()
        for text in job.moves:
            board.push(chess.Move.from_uci(text))
        text = str(engine.play(board, limit, game=game).move)
        return SearchResult(text, 0, None, 0, 0, 0, (text,))

    return move


def deciding_depth(elo: int) -> int:
    """The depth at which Stockfish 15.1 chooses its move: one more than its skill level."""
    return 1 + int(((elo - 1346.6) / 143.4) ** (1 / 0.806))


def play(spec: str, players: Sequence[Player], seed: int, *, adjudicates: bool = False) -> float:
    """The first player's score in one game. An odd seed gives it the second seat."""
    game, rng, own_seat = load_game(spec), random.Random(seed), seed % 2
    state, winning_score = game.initial_state(), ai_for(game).winning_score
    seen: tuple[list[str], list[str]] = [], []
    scores: list[int] = []
    while not game.is_end(state):
        if (seat := game.player(state)) == CHANCE:
            weights = [float(each) for each in game.probabilities(state)]
            (action,) = rng.choices(game.actions(state), weights)
        else:
            job = Job(spec, moves=tuple(seen[seat]), seed=rng.getrandbits(31), seat=seat)
            result = players[seat != own_seat](job)
            if result.resigns:
                return float(seat != own_seat)
            scores.append(result.score if seat == own_seat else -result.score)
            if adjudicates and (verdict := _adjudicated(scores, winning_score)) is not None:
                return verdict
            action = game.parse_move(state, result.move)
        for viewer, moves in enumerate(seen):
            moves.append(game.describe(state, action, viewer))
        state = game.successor(state, action)
    utilities = game.utility(state)
    lead = utilities[own_seat] - utilities[1 - own_seat]
    return (lead > 0) + (lead == 0) / 2


def _adjudicated(scores: Sequence[int], winning_score: int | None) -> float | None:
    """The result, once both players' scores agree on it. They are all for the first player."""
    if winning_score is None or len(scores) < _PLIES_TO_DRAW:
        return None
    latest, decisive = scores[-_PLIES_TO_WIN:], _DECISIVE_SHARE * winning_score
    if min(latest) >= decisive or max(latest) <= -decisive:
        return float(latest[-1] > 0)
    is_level = max(map(abs, scores[-_PLIES_TO_DRAW:])) <= _LEVEL_SCORE
    return 0.5 if is_level and len(scores) >= _EARLIEST_DRAW else None
