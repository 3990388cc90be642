"""A table of fixed size that remembers what searching a position found."""

from __future__ import annotations

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.alphabeta.entries import Entry, Recollection
    from plyhall_ai.scores import PROVEN
    from plyhall_games.bounds import NO_MOVE
    from plyhall_games.intrinsics import prefer_huge_pages, scramble

    calloc: Any
    free: Any
else:
    from cython.cimports.libc.stdlib import calloc, free
    from cython.cimports.plyhall_ai.alphabeta.entries import Entry, Recollection
    from cython.cimports.plyhall_ai.scores import PROVEN
    from cython.cimports.plyhall_games.bounds import NO_MOVE
    from cython.cimports.plyhall_games.intrinsics import prefer_huge_pages, scramble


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
        self.salt = scramble(owner)
        self.age = (self.age + 1) & 31

    def bucket(self, key: u64) -> pointer[Entry]:
        return self.entries + 4 * (((key ^ self.salt) >> 32) * self.bucket_count >> 32)

    def recall(self, key: u64, ply: i32) -> Recollection:
        known = cython.declare(Recollection)
        known.move = NO_MOVE
        known.score = known.depth = known.bound = known.certain = 0
        bucket: pointer[Entry] = self.bucket(key)
        slot: i32
        for slot in range(4):
            if bucket[slot].key == key ^ self.salt and bucket[slot].flags:
                known.move = bucket[slot].move
                known.score = _delayed(bucket[slot].score, ply)
                known.depth = bucket[slot].depth
                known.bound = bucket[slot].flags & 3
                known.certain = bucket[slot].flags >> 2 & 1
                break
        return known

    def remember(self, key: u64, ply: i32, finding: Recollection) -> cython.void:
        """Replaces the position's own entry, or else the shallowest and stalest in its bucket."""
        bucket: pointer[Entry] = self.bucket(key)
        victim: pointer[Entry] = bucket
        slot: i32
        for slot in range(4):
            if bucket[slot].key == key ^ self.salt:
                victim = bucket + slot
                if finding.move == NO_MOVE:
                    finding.move = victim.move
                break
            if _worth(bucket + slot, self.age) < _worth(victim, self.age):
                victim = bucket + slot
        victim.key = key ^ self.salt
        victim.move = finding.move
        victim.score = _delayed(finding.score, -ply)
        victim.depth = finding.depth
        victim.flags = finding.bound | finding.certain << 2 | self.age << 3


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _worth(entry: pointer[Entry], age: i32) -> i32:
    return entry.depth - 4 * ((age - (entry.flags >> 3)) & 31) if entry.flags else -1000


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _delayed(score: i32, plies: i32) -> i32:
    """The search counts a win's distance from the root; an entry, from its own position."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score
