"""The connect four solver: a null-window search to the end of the game.

A draw scores 0. A win scores 1 with the winner's last stone, and 1 more for each stone spared.
"""

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.games.connect4 import solver_table, tactics
from cython.cimports.plyhall_ai.games.connect4.solver_table import SolverTable
from cython.cimports.plyhall_ai.games.connect4.tactics import Node
from cython.cimports.plyhall_games.builtin.connect4 import grid
from cython.cimports.plyhall_games.builtin.connect4.position import Connect4Position
from cython.cimports.plyhall_games.core.intrinsics import (
    count_bits,
    lowest_bit,
    monotonic_seconds,
    prefer_huge_pages,
    prefetch,
)

_CENTRE_FIRST = cython.declare(cython.int[7], [3, 2, 4, 1, 5, 0, 6])
# How many lines of four pass through each cell.
_LINES_THROUGH = cython.declare(cython.int[49])
_LINES_THROUGH[:] = [
    *(3, 4, 5, 5, 4, 3, 0),
    *(4, 6, 8, 8, 6, 4, 0),
    *(5, 8, 11, 11, 8, 5, 0),
    *(7, 10, 13, 13, 10, 7, 0),
    *(5, 8, 11, 11, 8, 5, 0),
    *(4, 6, 8, 8, 6, 4, 0),
    *(3, 4, 5, 5, 4, 3, 0),
]


class SolveTimeout(Exception):
    """The time or the nodes ran out first."""


@cython.final
@cython.cclass
class Solver:
    """Decides whether the mover can reach a score. Its table stays valid from game to game."""

    table: SolverTable
    control: SearchControl
    last_node: cython.longlong
    deadline: cython.double
    timed_out: cython.bint

    def __init__(self, size_in_bytes: int) -> None:
        self.table.pairs = min(max(1, size_in_bytes // 16), 2**32)
        self.table.entries = cython.cast(pointer[u64], calloc(self.table.pairs, 16))
        if not self.table.entries:
            raise MemoryError(f"no room for a table of {size_in_bytes} bytes")
        prefer_huge_pages(self.table.entries, 16 * self.table.pairs)
        self.allow(SearchControl())

    def __dealloc__(self) -> None:
        free(self.table.entries)

    def allow(
        self, control: SearchControl, seconds: float | None = None, nodes: int | None = None
    ) -> None:
        """Limits the calls that follow to this much of `control`, all together."""
        self.control = control
        self.deadline = float("inf") if seconds is None else monotonic_seconds() + seconds
        self.last_node = 2**62 if nodes is None else min(control.nodes + nodes, 2**62)
        self.timed_out = False

    def move_reaching(
        self, position: Connect4Position, target: i32, columns: Any = range(7)
    ) -> int | None:
        """A move among `columns` that scores at least `target`, or None. Raises `SolveTimeout`."""
        root = cython.declare(Node)
        root.stones = position.stones[position.plies & 1]
        root.occupied = position.occupied
        root.dangers = grid.winning_cells(root.stones ^ root.occupied, root.occupied)
        root.plies = position.plies
        allowed: u64 = 0
        for column in columns:
            allowed |= grid.landing_cells(root.occupied) & grid.column_cells(column)
        choice: u64 = allowed & grid.winning_cells(root.stones, root.occupied)
        if target > _win_with_stone(root.plies + (1 if choice else 3)):
            return None
        if not choice:
            with cython.nogil:
                choice = self._choose(root, allowed & tactics.safe_cells(root), target)
            if self.timed_out:
                raise SolveTimeout
        if not choice and target <= -_win_with_stone(root.plies + 2):
            choice = allowed & root.dangers or allowed  # All is lost, but a block looks sane.
        return lowest_bit(choice) // grid.STRIDE if choice else None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reaches(self, node: Node, target: i32) -> cython.bint:
        """Whether the mover, who has no immediate win, can score `target`."""
        self._count_node()
        safe: u64 = tactics.safe_cells(node)
        if not safe:
            return target <= -_win_with_stone(node.plies + 2)
        if target <= -_win_with_stone(node.plies + 4):
            return True
        if target > _win_with_stone(node.plies + 3):
            return False
        if not safe & (safe - 1):
            return not self._reaches(tactics.after(node, safe), 1 - target)
        key: u64 = solver_table.key_of(node)
        known: i32 = solver_table.probe(self.table, key, target)
        if known:
            return known > 0
        nodes_before: cython.longlong = self.control.nodes
        reached: cython.bint = self._choose(node, _without_mirror_images(node, safe), target) != 0
        if not self.timed_out:
            solver_table.store(self.table, key, target, reached, self.control.nodes - nodes_before)
        return reached

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(self, node: Node, cells: u64, target: i32) -> u64:
        """One of `cells` that reaches `target`, or 0. The cheap proofs are tried on all first."""
        children = cython.declare(Node[7])
        scores = cython.declare(cython.int[7])
        count: i32 = 0
        index: i32
        for index in range(grid.COLUMNS):
            stone: u64 = cells & grid.column_cells(_CENTRE_FIRST[index])
            if stone:
                child: Node = tactics.after(node, stone)
                if _has_static_ceiling(child, -target):
                    return stone
                prefetch(solver_table.pair_for(self.table, solver_table.key_of(child)))
                _insert(children, scores, count, child, _move_score(node, child))
                count += 1
        for index in range(count):
            if solver_table.probe(self.table, solver_table.key_of(children[index]), 1 - target) < 0:
                return children[index].occupied ^ node.occupied
        for index in range(count):
            if not self._reaches(children[index], 1 - target) or self.timed_out:
                return children[index].occupied ^ node.occupied
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_node(self) -> cython.void:
        if self.timed_out:
            return
        self.control.nodes += 1
        if self.control.nodes & 1023 == 0 or self.control.nodes >= self.last_node:
            self.control.poll()
            self.timed_out = (
                self.control.exhausted
                or self.control.nodes >= self.last_node
                or monotonic_seconds() >= self.deadline
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _win_with_stone(ply: i32) -> i32:
    """The score for a win with the game's `ply`th stone; 0 if the board is full before that."""
    return max(0, grid.CELLS + 2 - ply) >> 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_static_ceiling(node: Node, ceiling: i32) -> cython.bint:
    if not tactics.safe_cells(node):
        return True
    return ceiling >= -1 and tactics.follow_up_ceiling(node) <= ceiling


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _without_mirror_images(node: Node, cells: u64) -> u64:
    key: u64 = tactics.identity(node)
    if node.plies <= solver_table.LAST_MIRRORED_PLY and tactics.mirrored(key) == key:
        return cells & grid.all_cells() >> 3 * grid.STRIDE
    return cells


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move_score(node: Node, child: Node) -> i32:
    """A move's ordering score: its new threats, less those blocked at once or above a danger."""
    stone: u64 = child.occupied ^ node.occupied
    return (
        30 * count_bits(child.dangers & ~(node.dangers << 1))
        - 15 * (child.dangers & grid.landing_cells(child.occupied) != 0)
        + 5 * (stone & tactics.even_rows() != 0)
        + _LINES_THROUGH[lowest_bit(stone)]
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _insert(
    children: pointer[Node], scores: cython.p_int, count: i32, child: Node, score: i32
) -> cython.void:
    while count and scores[count - 1] < score:
        children[count] = children[count - 1]
        scores[count] = scores[count - 1]
        count -= 1
    children[count] = child
    scores[count] = score
