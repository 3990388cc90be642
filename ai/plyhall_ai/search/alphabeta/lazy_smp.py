"""Lazy SMP: helper threads that search the same position and share only the table.

Their transposition table entries save the main search work, and timing soon sends them to
different parts of the tree.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.alphabeta.search import MAX_DEPTH, Search


@contextlib.contextmanager
def helper_threads(
    count: int, new_search: Callable[[int, SearchControl], Search]
) -> Iterator[list[SearchControl]]:
    """Runs helpers, numbered from 1, until the block ends. Yields their `SearchControl`s."""
    controls = [SearchControl() for _ in range(count)]
    threads = [
        threading.Thread(target=_run_helper, args=(new_search(number, control), control, number))
        for number, control in enumerate(controls, 1)
    ]
    for thread in threads:
        thread.start()
    try:
        yield controls
    finally:
        for control in controls:
            control.stop()
        for thread in threads:
            thread.join()


def _run_helper(search: Search, control: SearchControl, number: int) -> None:
    for depth in range(1 + number % 2, MAX_DEPTH + 1):
        *_, solved = search.search_to_depth(depth)
        if solved or control.exhausted:
            return
