"""The search tree, in one block of memory of a fixed size."""

from collections.abc import Container, Iterable

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memmove
from cython.cimports.plyhall_ai.search.mcts.nodes import NO_LABEL, Node, init_node

_UNREACHED = cython.declare(cython.int, -1)


class MctsTree:
    """An array of nodes with the root at 0. Siblings form a block, after a header and the parent.

    A header's `child_count` is the size of its block. Its `children` is `_UNREACHED`, except in
    the midst of `compact`, when it is the new index of the block's parent.
    """

    def __init__(self, size_in_bytes: int, root_moves: int) -> None:
        self.capacity = max(min(size_in_bytes // cython.sizeof(Node), 2**30), 2 * root_moves + 4)
        self.nodes = cython.cast(pointer[Node], malloc(self.capacity * cython.sizeof(Node)))
        if not self.nodes:
            raise MemoryError(f"no room for a tree of {size_in_bytes} bytes")
        self.clear()

    def __dealloc__(self) -> None:
        free(self.nodes)

    def clear(self) -> None:
        init_node(self.nodes, 0, NO_LABEL, 0.5, 1)
        self.used, self.is_full = 1, False

    def add_children(self, parent: pointer[Node], count: i32) -> pointer[Node]:
        """Allocates children for the caller to fill in. Returns the first, or `NULL` if full."""
        if count >= self.capacity - self.used:
            self.is_full = True
            return cython.NULL
        header: pointer[Node] = self.nodes + self.used
        header.children, header.child_count = _UNREACHED, count
        parent.children, parent.child_count = self.used + 1, count
        self.used += count + 1
        return header + 1

    def restrict_root(self, moves: Container[int]) -> None:
        """Hides the root's other moves, until the next call."""
        first: pointer[Node] = self.nodes + self.nodes.children
        kept: i32 = 0
        index: i32
        for index in range(self.nodes[self.nodes.children - 1].child_count):
            if first[index].move in moves:
                displaced: Node = first[kept]
                first[kept] = first[index]
                first[index] = displaced
                kept += 1
        self.nodes.child_count = kept

    def advance_root(self, moves: Iterable[int]) -> None:
        """Keeps only the subtree that these moves lead to, if there is one."""
        node: pointer[Node] = self.nodes
        index: i32
        for move in moves:
            first: pointer[Node] = self.nodes + node.children
            for index in range(self.nodes[node.children - 1].child_count if node.children else 0):
                if first[index].move == move:
                    node = first + index
                    break
            else:
                self.clear()
                return
        self.nodes[0] = node[0]
        self.compact(0)

    def prune(self) -> None:
        """Frees a third of the nodes, by dropping the subtrees of the least visited moves."""
        min_visits: i32 = 16
        while self.used > self.capacity // 3 * 2 and min_visits <= 2 * self.nodes.visits:
            self.compact(min_visits)
            min_visits *= 2
        self.is_full = False

    def compact(self, min_visits: i32) -> cython.void:
        """Slides the blocks that the root still reaches to the front, in one pass."""
        self._keep_children(0, 0)
        source: i32 = 1
        target: i32 = 1
        index: i32
        while source < self.used:
            size: i32 = self.nodes[source].child_count + 1
            parent: i32 = self.nodes[source].children
            if parent != _UNREACHED:
                memmove(self.nodes + target, self.nodes + source, size * cython.sizeof(Node))
                self.nodes[target].children = _UNREACHED
                self.nodes[parent].children = target + 1
                for index in range(target + 1, target + size):
                    self._keep_children(index, min_visits)
                target += size
            source += size
        self.used, self.is_full = target, False

    def _keep_children(self, parent: i32, min_visits: i32) -> cython.void:
        node: pointer[Node] = self.nodes + parent
        if node.children and node.visits >= min_visits:
            self.nodes[node.children - 1].children = parent
        else:
            node.children = node.child_count = 0
