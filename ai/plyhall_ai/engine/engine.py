"""The engine: runs jobs in this process."""

import random
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext, WorkerCache
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.rating_scales import draw_level, scale_for
from plyhall_ai.engine.select_algorithm import Algorithm, algorithm_for, refusal
from plyhall_ai.engine.utility_scores import converter
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.monitor import SearchMonitor
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import AnyGame, Facts
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES, Job, JobFailed, SearchResult
from plyhall_protocol.types import FULL_STRENGTH


class Engine:
    """Hands each job to the algorithm that its game's facts call for."""

    def __init__(self, table_megabytes: int = DEFAULT_TABLE_MEGABYTES) -> None:
        self._cache = WorkerCache(table_megabytes * 2**20)

    def clear_table(self) -> None:
        """Empties alpha-beta's table and maps it into memory, so that no clock runs meanwhile."""
        from plyhall_ai.players.alphabeta import clear_table

        clear_table(self._cache)

    def search(
        self,
        job: Job,
        report: Callable[[SearchResult], None] = lambda _: None,
        control: SearchControl | None = None,
        monitor: SearchMonitor | None = None,
        skill: float | None = None,
    ) -> SearchResult:
        """Runs a job, or raises `JobFailed`. Pass its `control_for` to be able to stop it.

        Calibration gives a `skill` in place of the job's rating.
        """
        control = control or control_for(job)
        try:
            game = load_game(job.game)
        except GameError as error:
            raise JobFailed(str(error)) from error
        if reason := refusal(game.facts, job.style, job.elo):
            raise JobFailed(reason)
        algorithm = algorithm_for(game, job.style)
        if job.multi_pv and not _finds_best_lines(game, algorithm):
            raise JobFailed(
                f"the AI's search for {game.facts.name} finds only one line; leave out --lines"
            )
        choose_move = _player_for(algorithm, monitor)
        is_on_scale = skill is not None or _is_on_scale(game.facts, job.elo)
        skill = _skill_for(game.facts, job.elo) if skill is None else skill
        if skill is not None:
            # The move count makes each draw independent, even with one seed for a whole game.
            rng = random.Random(f"skill {job.seed} {len(job.moves)}")
            job = replace(job, level=draw_level(skill, rng))
            if algorithm == "alphabeta" and skill < FULL_STRENGTH:
                from plyhall_ai.players import limited_strength

                choose_move = partial(
                    limited_strength.choose_move, skill=skill, rng=rng, monitor=monitor
                )
        scaled = converter(game.facts, algorithm)
        context = SearchContext(
            job, game, control, self._cache, lambda each: report(scaled(each)), is_on_scale
        )
        try:
            return scaled(choose_move(context))
        except GameError as error:
            raise JobFailed(str(error)) from error
        except MemoryError as error:
            raise JobFailed(f"{error}; lower --table-mb") from error


def _finds_best_lines(game: AnyGame, algorithm: Algorithm) -> bool:
    if algorithm == "expectimax":
        return ai_for(game).finds_best_lines
    return algorithm in ("alphabeta", "holdem")


def _skill_for(facts: Facts, elo: int | None) -> float | None:
    return scale.skill_at(elo) if elo is not None and (scale := scale_for(facts)) else None


def _is_on_scale(facts: Facts, elo: int | None) -> bool:
    return bool(elo is not None and (scale := scale_for(facts)) and elo <= scale.ratings[-1])


def _player_for(
    algorithm: Algorithm, monitor: SearchMonitor | None
) -> Callable[[SearchContext], SearchResult]:
    """Imports the player on first use, so that a worker loads only what its games need."""
    match algorithm:
        case "alphabeta":
            from plyhall_ai.players import alphabeta

            return partial(alphabeta.choose_move, monitor=monitor)
        case "expectimax":
            from plyhall_ai.players.expectimax import choose_move
        case "mcts":
            from plyhall_ai.players.mcts import choose_move
        case "multiplayer":
            from plyhall_ai.players.multiplayer import choose_move
        case "hidden":
            from plyhall_ai.players.imperfect_info import choose_move
        case "holdem":
            from plyhall_ai.players.holdem import choose_move
        case "exploit":
            from plyhall_ai.players.exploit import choose_move
    return choose_move


def control_for(job: Job) -> SearchControl:
    """A `SearchControl` with the job's limits, whose clock starts at this call."""
    return SearchControl(job.limits.seconds, job.limits.nodes)
