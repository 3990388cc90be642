"""A view into a running search, for the statistics that a GUI shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plyhall_ai.search.alphabeta.search import Search
    from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable


class SearchMonitor:
    """Reads one job's statistics on demand and from any thread, so the search pays nothing."""

    def __init__(self) -> None:
        self.table: TranspositionTable | None = None
        self.searches: list[Search] = []
        """One for each line of MultiPV."""
        self.current_line = 0

    def selective_depth(self) -> int:
        return max((search.selective_depth() for search in self.searches), default=0)

    def hashfull(self) -> int:
        return self.table.hashfull() if self.table else 0

    def root_progress(self) -> tuple[str, int] | None:
        """The root move being searched, and its number from 1, counting the lines before it."""
        line = self.current_line
        progress = self.searches[line].root_progress() if self.searches else None
        return (progress[0], progress[1] + line) if progress else None
