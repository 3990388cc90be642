"""Ablation: searches one position with each technique added in turn, and measures them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from plyhall_ai.core.context import state_to_search
from plyhall_ai.core.control import SearchControl
from plyhall_ai.core.scores import plies_to_end
from plyhall_ai.games.chess.material import counting_material
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.evaluator import Evaluator
from plyhall_ai.search.alphabeta.iterative_deepening import deepen
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from plyhall_ai.teaching.ablation_search import AblationSearch, table_in_memory
from plyhall_games.catalog import load_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits, SearchResult

_MINIMAX_NODES, _MINIMAX_NODES_IN_PYTHON = 2_500_000, 60_000
_MAX_CHOSEN_DEPTH = 30


class Technique(NamedTuple):
    """One row of the comparison: the switches of an `AblationSearch`."""

    name: str
    cuts: bool = False
    ordered: bool = False
    uses_table: bool = False


TECHNIQUES = (
    Technique("minimax"),
    Technique("alpha-beta, random order", cuts=True),
    Technique("alpha-beta, good order", cuts=True, ordered=True),
    Technique("alpha-beta, good order, table", cuts=True, ordered=True, uses_table=True),
)
FULL_SEARCH = "the AI's whole search"


class Measurement(NamedTuple):
    """What one technique cost and found."""

    technique: str
    quiescence: bool
    nodes: int
    seconds: float
    result: SearchResult | None
    """There is none if the search was stopped."""


class AblationSettings(NamedTuple):
    """The evaluation and quiescence that the user asked for."""

    table_megabytes: int
    counts_material: bool = False
    quiescence: bool = True

    @property
    def are_usual(self) -> bool:
        return self.quiescence and not self.counts_material


@dataclass
class Experiment:
    """Searches of one job's position under `settings`. Its methods raise `JobFailed`."""

    job: Job
    settings: AblationSettings

    def search(
        self, report: Callable[[SearchResult], None], control: SearchControl
    ) -> SearchResult:
        """The AI's own search, but for the evaluation and quiescence that were asked for."""
        return self._deepen(self.job.limits, TranspositionTable(self._table_bytes), control, report)

    def depth_that_minimax_reaches(self) -> int:
        """The depth that minimax finishes within a node limit, so the same on every machine."""
        is_compiled = isinstance(load_game(self.job.game), CompiledGame)
        max_nodes = _MINIMAX_NODES if is_compiled else _MINIMAX_NODES_IN_PYTHON
        nodes_before = 0
        for depth in range(1, _MAX_CHOSEN_DEPTH + 1):
            control = SearchControl(nodes=max_nodes)
            found = AblationSearch(self._evaluator(), control).search_to_depth(depth)
            if found is None or control.nodes == nodes_before:
                return max(1, depth - 1)
            nodes_before = control.nodes
        return _MAX_CHOSEN_DEPTH

    def compare(
        self, depth: int, new_control: Callable[[], SearchControl]
    ) -> Iterator[Measurement]:
        """Each technique without quiescence, then with it, and last the AI's own search."""
        for quiescence in (False, True) if self.settings.quiescence else (False,):
            for technique in TECHNIQUES:
                yield self._measure(technique, quiescence, depth, new_control())
        table, control = table_in_memory(self._table_bytes), new_control()
        result = self._deepen(SearchLimits(depth=depth), table, control, lambda _: None)
        finished = None if control.exhausted else result
        yield Measurement(
            FULL_SEARCH, self.settings.quiescence, result.nodes, result.seconds, finished
        )

    @property
    def _table_bytes(self) -> int:
        return self.settings.table_megabytes * 2**20

    def _measure(
        self, technique: Technique, quiescence: bool, depth: int, control: SearchControl
    ) -> Measurement:
        search = AblationSearch(
            self._evaluator(),
            control,
            cuts=technique.cuts,
            ordered=technique.ordered,
            table_bytes=self._table_bytes * technique.uses_table,
            quiescence=quiescence,
        )
        started = control.elapsed()
        found, result = search.search_to_depth(depth), None
        spent = control.nodes, control.elapsed() - started
        if found:
            score, move = found
            result = SearchResult(move, score, plies_to_end(score, False), depth, *spent, (move,))
        return Measurement(technique.name, quiescence, *spent, result)

    def _deepen(
        self,
        limits: SearchLimits,
        table: TranspositionTable,
        control: SearchControl,
        report: Callable[[SearchResult], None],
    ) -> SearchResult:
        evaluator = self._evaluator()
        search = Search(evaluator, table, control, quiescence=self.settings.quiescence)
        return deepen(search, control, limits, evaluator.position.legal_moves(), report)

    def _evaluator(self) -> Evaluator:
        game = load_game(self.job.game)
        facts = game.facts
        if facts.chance or facts.hidden_information or len(facts.seats) != 2 or not facts.zero_sum:
            raise JobFailed(
                f"alpha-beta cannot search {facts.title or facts.name}: it needs two seats, "
                "utilities that sum to zero, and neither chance nor hidden information"
            )
        evaluator = ai_for(game).evaluator(state_to_search(game, self.job))
        chosen = counting_material(evaluator) if self.settings.counts_material else evaluator
        if chosen is None:
            raise JobFailed("--eval material counts chess pieces, and this game has none")
        return chosen
