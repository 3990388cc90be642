"""Searches one position in ways that the AI itself never would."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.chess.material import counting_material
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.evaluator import Evaluator
from plyhall_ai.search.alphabeta.iterative_deepening import deepen, plies_to_end
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition.table import TranspositionTable
from plyhall_ai.teaching.ablation_search import Trial, table_in_memory
from plyhall_games.catalog import load_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits, SearchResult

_MINIMAX_NODES, _MINIMAX_NODES_IN_PYTHON = 2_500_000, 60_000
_DEEPEST_CHOSEN = 30


class Technique(NamedTuple):
    name: str
    cuts: bool = False
    ordered: bool = False
    remembers: bool = False


TECHNIQUES = (
    Technique("minimax"),
    Technique("alpha-beta, random order", cuts=True),
    Technique("alpha-beta, good order", cuts=True, ordered=True),
    Technique("alpha-beta, good order, table", cuts=True, ordered=True, remembers=True),
)
FULL_SEARCH = "the AI's whole search"


class Measurement(NamedTuple):
    technique: str
    quiescence: bool
    nodes: int
    seconds: float
    thought: SearchResult | None
    """There is none if the search was stopped."""


class Settings(NamedTuple):
    table_megabytes: int
    counts_material: bool = False
    quiescence: bool = True

    @property
    def are_usual(self) -> bool:
        return self.quiescence and not self.counts_material


@dataclass
class Experiment:
    """Its methods raise `JobFailed`."""

    job: Job
    settings: Settings

    def search(self, report: Callable[[SearchResult], None], budget: SearchControl) -> SearchResult:
        """The AI's own search, but for the evaluation and quiescence that were asked for."""
        return self._deepen(self.job.limits, TranspositionTable(self._table_bytes), budget, report)

    def depth_that_minimax_reaches(self) -> int:
        """Counted in nodes, so that it is the same on every machine."""
        is_compiled = isinstance(load_game(self.job.game), CompiledGame)
        nodes_before = 0
        for depth in range(1, _DEEPEST_CHOSEN + 1):
            budget = SearchControl(
                None, _MINIMAX_NODES if is_compiled else _MINIMAX_NODES_IN_PYTHON
            )
            if Trial(self._guide(), budget).to_depth(depth) is None or budget.nodes == nodes_before:
                return max(1, depth - 1)
            nodes_before = budget.nodes
        return _DEEPEST_CHOSEN

    def compare(self, depth: int, new_budget: Callable[[], SearchControl]) -> Iterator[Measurement]:
        """Each technique without quiescence, then with it, and last the AI's own search."""
        for quiescence in (False, True) if self.settings.quiescence else (False,):
            for technique in TECHNIQUES:
                yield self._measure(technique, quiescence, depth, new_budget())
        table, budget = table_in_memory(self._table_bytes), new_budget()
        thought = self._deepen(SearchLimits(depth=depth), table, budget, lambda _: None)
        finished = None if budget.exhausted else thought
        yield Measurement(
            FULL_SEARCH, self.settings.quiescence, thought.nodes, thought.seconds, finished
        )

    @property
    def _table_bytes(self) -> int:
        return self.settings.table_megabytes * 2**20

    def _measure(
        self, technique: Technique, quiescence: bool, depth: int, budget: SearchControl
    ) -> Measurement:
        trial = Trial(
            self._guide(),
            budget,
            cuts=technique.cuts,
            ordered=technique.ordered,
            table_bytes=self._table_bytes * technique.remembers,
            quiescence=quiescence,
        )
        started = budget.elapsed()
        found, thought = trial.to_depth(depth), None
        spent = budget.nodes, budget.elapsed() - started
        if found:
            score, move = found
            thought = SearchResult(move, score, plies_to_end(score, False), depth, *spent, (move,))
        return Measurement(technique.name, quiescence, *spent, thought)

    def _deepen(
        self,
        limits: SearchLimits,
        table: TranspositionTable,
        budget: SearchControl,
        report: Callable[[SearchResult], None],
    ) -> SearchResult:
        guide = self._guide()
        search = Search(guide, table, budget, quiescence=self.settings.quiescence)
        return deepen(search, budget, limits, guide.position.legal_moves(), report)

    def _guide(self) -> Evaluator:
        game = load_game(self.job.game)
        facts = game.facts
        if facts.chance or facts.hidden_information or len(facts.seats) != 2 or not facts.zero_sum:
            raise JobFailed(
                f"alpha-beta cannot search {facts.title or facts.name}: it needs two seats, "
                "utilities that sum to zero, and neither chance nor hidden information"
            )
        try:
            state = state_after(game, self.job.position, self.job.moves)
        except GameError as error:
            raise JobFailed(str(error)) from error
        if game.is_end(state):
            raise JobFailed(f"the game is over: {game.end_reason(state)}")
        guide = ai_for(game).evaluator(state)
        chosen = counting_material(guide) if self.settings.counts_material else guide
        if chosen is None:
            raise JobFailed("--eval material counts chess pieces, and this game has none")
        return chosen
