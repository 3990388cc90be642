"""Exact results, which the search backs up the tree from the ends of a game."""

# mypy: disable-error-code="misc, no-any-return, valid-type"
from __future__ import annotations

from typing import Any

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.plyhall_ai.search.mcts.nodes import MAX_SEATS, NO_PROOF, Node

ROUNDING = 1e-9
"""How far a sum of probabilities may stray."""
_ROUNDING = cython.declare(cython.double, ROUNDING)


class Proofs:
    """A proof is the index of a record: each seat's share, and then the plies to the end."""

    def __init__(self, size_in_bytes: int, seats: int) -> None:
        record_size = (seats + 1) * cython.sizeof(double)
        self.seats, self.count = seats, NO_PROOF + 1
        self.capacity = min(size_in_bytes // record_size, 2**24) + 1
        self.records = cython.cast(pointer[double], malloc(self.capacity * record_size))
        if not self.records:
            raise MemoryError(f"no room for {size_in_bytes} bytes of proofs")

    def __dealloc__(self) -> None:
        free(self.records)

    def shares(self, proof: i32) -> Any:
        return self.records + proof * (self.seats + 1)

    def plies(self, proof: i32) -> i32:
        return cython.cast(i32, self.shares(proof)[self.seats])

    def add(self, shares: Any, plies: i32) -> i32:
        """`NO_PROOF` once there is no room, and then the search goes on by averages alone."""
        if self.count == self.capacity:
            return NO_PROOF
        seat: i32
        for seat in range(self.seats):
            self.shares(self.count)[seat] = shares[seat]
        self.shares(self.count)[self.seats] = plies
        self.count += 1
        return self.count - 1

    def best_proven(self, children: pointer[Node], count: i32, seat: i32) -> pointer[Node]:
        """Between equals, the quicker if it is a gain and the slower if it is a loss; or `NULL`."""
        best: pointer[Node] = cython.NULL
        best_worth: double = -1
        index: i32
        for index in range(count):
            proof: i32 = children[index].proof
            if proof != NO_PROOF:
                share: double = self.shares(proof)[seat]
                worth: double = share + (0.5 - share) * _ROUNDING * self.plies(proof)
                if worth > best_worth:
                    best, best_worth = children + index, worth
        return best

    def prove_choice(self, children: pointer[Node], count: i32, seat: i32) -> i32:
        """It takes a move that cannot be bettered, or else a proof for every move."""
        best: pointer[Node] = self.best_proven(children, count, seat)
        index: i32
        for index in range(count if self.shares(best.proof)[seat] < 1 - _ROUNDING else 0):
            if children[index].proof == NO_PROOF:
                return NO_PROOF
        return self.add(self.shares(best.proof), self.plies(best.proof) + 1)

    def prove_chance(self, children: pointer[Node], count: i32) -> i32:
        expected = cython.declare(cython.double[MAX_SEATS])
        longest: i32 = 0
        seat: i32
        index: i32
        for seat in range(self.seats):
            expected[seat] = 0
        for index in range(count):
            proof: i32 = children[index].proof
            if proof == NO_PROOF:
                return NO_PROOF
            longest = max(longest, self.plies(proof))
            for seat in range(self.seats):
                expected[seat] += children[index].prior * self.shares(proof)[seat]
        return self.add(expected, longest + 1)
