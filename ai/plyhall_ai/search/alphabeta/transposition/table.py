"""A table of fixed size that remembers what searching a position found."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyhall_ai.core.scores import PROVEN
from cython.cimports.plyhall_ai.search.alphabeta.transposition.entry import (
    EXACT,
    NO_ESTIMATE,
    Entry,
    Recollection,
)
from cython.cimports.plyhall_games.core.bounds import NO_MOVE
from cython.cimports.plyhall_games.core.intrinsics import hash64, prefer_huge_pages


class TranspositionTable:
    """Four entries of 16 bytes make a bucket, which is one cache line."""

    def __init__(self, size_in_bytes: int) -> None:
        self.bucket_count = min(max(1, size_in_bytes // 64), 2**32)
        self.memory = calloc(self.bucket_count + 1, 64)
        if not self.memory:
            raise MemoryError(f"no room for a table of {size_in_bytes} bytes")
        prefer_huge_pages(self.memory, 64 * self.bucket_count)
        aligned: cython.size_t = (cython.cast(cython.size_t, self.memory) + 63) // 64 * 64
        self.entries = cython.cast(pointer[Entry], aligned)
        self.age = 0

    def __dealloc__(self) -> None:
        free(self.memory)

    def begin_search(self, owner: u64) -> None:
        """Ages the entries. Those stored under another owner are invisible until its return."""
        self.salt = hash64(owner)
        self.age = (self.age + 1) & 31

    def bucket(self, key: u64) -> pointer[Entry]:
        return self.entries + 4 * (((key ^ self.salt) >> 32) * self.bucket_count >> 32)

    def recall(self, key: u64, ply: i32) -> Recollection:
        known = cython.declare(Recollection)
        known.move, known.estimate = NO_MOVE, NO_ESTIMATE
        known.score = known.depth = known.bound = known.certain = 0
        bucket: pointer[Entry] = self.bucket(key)
        slot: i32
        for slot in range(4):
            facts: u64 = bucket[slot].facts
            remainder: u64 = bucket[slot].seal ^ _seal(key ^ self.salt, facts)
            if remainder < 65536 and facts:
                known.estimate = cython.cast(cython.short, remainder)
                known.move = cython.cast(i32, facts)
                known.score = _delayed(cython.cast(cython.short, facts >> 32), ply)
                known.depth = _depth(facts)
                known.bound = facts >> 56 & 3
                known.certain = facts >> 58 & 1
                break
        return known

    def remember(self, key: u64, ply: i32, finding: Recollection) -> cython.void:
        """Replaces the position's own entry, or else the shallowest and stalest in its bucket."""
        bucket: pointer[Entry] = self.bucket(key)
        victim: pointer[Entry] = bucket
        facts: u64
        slot: i32
        for slot in range(4):
            facts = bucket[slot].facts
            if bucket[slot].seal ^ _seal(key ^ self.salt, facts) < 65536 and facts:
                is_slight: cython.bint = finding.bound != EXACT and not finding.certain
                if is_slight and _worth(facts, self.age) >= finding.depth + 4:
                    return
                victim = bucket + slot
                if finding.move == NO_MOVE:
                    finding.move = cython.cast(i32, facts)
                break
            if _worth(facts, self.age) < _worth(victim.facts, self.age):
                victim = bucket + slot
        facts = finding.depth | finding.bound << 8 | finding.certain << 10 | self.age << 11
        facts = facts << 16 | cython.cast(cython.ushort, _delayed(finding.score, -ply))
        facts = facts << 32 | cython.cast(cython.uint, finding.move)
        victim.facts = facts
        victim.seal = _seal(key ^ self.salt, facts) ^ cython.cast(cython.ushort, finding.estimate)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _seal(key: u64, facts: u64) -> u64:
    """The key's top bits are left out, for they have chosen the bucket."""
    return (key ^ facts ^ facts >> 32) << 16


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _depth(facts: u64) -> i32:
    return facts >> 48 & 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _worth(facts: u64, age: i32) -> i32:
    return _depth(facts) - 4 * ((age - cython.cast(i32, facts >> 59)) & 31) if facts else -1000


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _delayed(score: i32, plies: i32) -> i32:
    """The search counts a win's distance from the root; an entry, from its own position."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score
