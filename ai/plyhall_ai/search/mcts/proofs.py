"""Proven results, which the search backs up from terminal states (MCTS-Solver)."""

from typing import Any

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.plyhall_ai.search.mcts.nodes import MAX_SEATS, NO_PROOF, Node

EPSILON = 1e-9
"""The rounding error allowed in a sum of probabilities."""
_EPSILON = cython.declare(cython.double, EPSILON)


class ProofTable:
    """The proven results. A proof is the index of a record: each seat's reward, then the plies."""

    def __init__(self, size_in_bytes: int, seats: int) -> None:
        record_size = (seats + 1) * cython.sizeof(double)
        self.seats, self.count = seats, NO_PROOF + 1
        self.capacity = min(size_in_bytes // record_size, 2**24) + 1
        self.records = cython.cast(pointer[double], malloc(self.capacity * record_size))
        if not self.records:
            raise MemoryError(f"no room for {size_in_bytes} bytes of proofs")

    def __dealloc__(self) -> None:
        free(self.records)

    def rewards(self, proof: i32) -> Any:
        return self.records + proof * (self.seats + 1)

    def plies(self, proof: i32) -> i32:
        return cython.cast(i32, self.rewards(proof)[self.seats])

    def add(self, rewards: Any, plies: i32) -> i32:
        """Stores a proof, or returns `NO_PROOF` if the table is full; averages then have to do."""
        if self.count == self.capacity:
            return NO_PROOF
        seat: i32
        for seat in range(self.seats):
            self.rewards(self.count)[seat] = rewards[seat]
        self.rewards(self.count)[self.seats] = plies
        self.count += 1
        return self.count - 1

    def best_proven(self, children: pointer[Node], count: i32, seat: i32) -> pointer[Node]:
        """The seat's best proven child, or `NULL`. Ties go to quick wins and slow losses."""
        best: pointer[Node] = cython.NULL
        best_value: double = -1
        index: i32
        for index in range(count):
            proof: i32 = children[index].proof
            if proof != NO_PROOF:
                reward: double = self.rewards(proof)[seat]
                value: double = reward + (0.5 - reward) * _EPSILON * self.plies(proof)
                if value > best_value:
                    best, best_value = children + index, value
        return best

    def prove_choice(self, children: pointer[Node], count: i32, seat: i32) -> i32:
        """Proves a decision node, given a child with the highest reward or proofs for all."""
        best: pointer[Node] = self.best_proven(children, count, seat)
        index: i32
        for index in range(count if self.rewards(best.proof)[seat] < 1 - _EPSILON else 0):
            if children[index].proof == NO_PROOF:
                return NO_PROOF
        return self.add(self.rewards(best.proof), self.plies(best.proof) + 1)

    def prove_chance(self, children: pointer[Node], count: i32) -> i32:
        """Proves a chance node, given a proof for every outcome."""
        expected = cython.declare(cython.double[MAX_SEATS])
        max_plies: i32 = 0
        seat: i32
        index: i32
        for seat in range(self.seats):
            expected[seat] = 0
        for index in range(count):
            proof: i32 = children[index].proof
            if proof == NO_PROOF:
                return NO_PROOF
            max_plies = max(max_plies, self.plies(proof))
            for seat in range(self.seats):
                expected[seat] += children[index].prior * self.rewards(proof)[seat]
        return self.add(expected, max_plies + 1)
