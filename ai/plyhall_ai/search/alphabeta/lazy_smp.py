"""More threads for one search (lazy SMP).

Each helper searches the same position by itself and tells nobody. What it leaves in the shared
table spares the main search that work, and chance soon has them in different parts of the tree.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.alphabeta.search import MAX_DEPTH, Search


@contextlib.contextmanager
def helping(
    count: int, new_search: Callable[[int, SearchControl], Search]
) -> Iterator[list[SearchControl]]:
    """Runs helpers, numbered from 1, until the block ends. Their budgets count their nodes."""
    budgets = [SearchControl() for _ in range(count)]
    threads = [
        threading.Thread(target=_help, args=(new_search(number, budget), budget, number))
        for number, budget in enumerate(budgets, 1)
    ]
    for thread in threads:
        thread.start()
    try:
        yield budgets
    finally:
        for budget in budgets:
            budget.stop()
        for thread in threads:
            thread.join()


def _help(search: Search, budget: SearchControl, number: int) -> None:
    for depth in range(1 + number % 2, MAX_DEPTH + 1):
        *_, solved = search.to_depth(depth)
        if solved or budget.exhausted:
            return
