"""The transposition table (TT): a hash table of search results, shared by all threads."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.core.scores import PROVEN
from cython.cimports.plyhall_ai.search.alphabeta.tt_entry import (
    BOUND_EXACT,
    Entry,
    TTData,
    empty,
)
from cython.cimports.plyhall_games.core.bounds import NO_MOVE
from cython.cimports.plyhall_games.core.intrinsics import hash64, prefer_huge_pages


class TranspositionTable:
    """A table of fixed size. Four entries of 16 bytes make a bucket, which is one cache line."""

    def __init__(self, size_in_bytes: int) -> None:
        self.bucket_count = min(max(1, size_in_bytes // 64), 2**32)
        self.allocation = calloc(self.bucket_count + 1, 64)
        if not self.allocation:
            raise MemoryError(f"no room for a table of {size_in_bytes} bytes")
        prefer_huge_pages(self.allocation, 64 * self.bucket_count)
        aligned: cython.size_t = (cython.cast(cython.size_t, self.allocation) + 63) // 64 * 64
        self.entries = cython.cast(pointer[Entry], aligned)
        self.age = 0

    def __dealloc__(self) -> None:
        free(self.allocation)

    def clear(self) -> None:
        """Empties the table. This also maps its pages, which a search would otherwise wait for."""
        memset(self.entries, 0, 64 * self.bucket_count)

    def begin_search(self, owner: u64) -> None:
        """Ages the entries, and hides those of every other owner until that one searches again."""
        self.salt = hash64(owner)
        self.age = (self.age + 1) & 31

    def hashfull(self) -> int:
        """How many entries in a thousand the current search has written, judging by a sample."""
        sampled: i32 = 4 * self.bucket_count if self.bucket_count < 250 else 1000
        written: i32 = 0
        index: i32
        for index in range(sampled):
            written += _keep_value(self.entries[index].data, self.age) == _depth(
                self.entries[index].data
            )
        return 1000 * written // sampled

    def bucket(self, key: u64) -> pointer[Entry]:
        return self.entries + 4 * (((key ^ self.salt) >> 32) * self.bucket_count >> 32)

    def probe(self, key: u64, ply: i32) -> TTData:
        """The position's entry. Its `bound` is 0 if the table has none."""
        tt_data: TTData = empty()
        bucket: pointer[Entry] = self.bucket(key)
        slot: i32
        for slot in range(4):
            data: u64 = bucket[slot].data
            remainder: u64 = bucket[slot].key_xor_data ^ _key_xor_data(key ^ self.salt, data)
            if remainder < 65536 and data:
                tt_data.static_eval = cython.cast(cython.short, remainder)
                tt_data.move = cython.cast(i32, data)
                tt_data.score = _shift_win_distance(cython.cast(cython.short, data >> 32), ply)
                tt_data.depth = _depth(data)
                tt_data.was_pv = data >> 55 & 1
                tt_data.bound = data >> 56 & 3
                tt_data.proven = data >> 58 & 1
                break
        return tt_data

    def store(self, key: u64, ply: i32, tt_data: TTData) -> cython.void:
        """Replaces the position's own entry, or else the shallowest and oldest in its bucket."""
        bucket: pointer[Entry] = self.bucket(key)
        replaced: pointer[Entry] = bucket
        data: u64
        slot: i32
        for slot in range(4):
            data = bucket[slot].data
            if bucket[slot].key_xor_data ^ _key_xor_data(key ^ self.salt, data) < 65536 and data:
                is_unproven_bound: cython.bint = tt_data.bound != BOUND_EXACT and not tt_data.proven
                if is_unproven_bound and _keep_value(data, self.age) >= tt_data.depth + 4:
                    return
                replaced = bucket + slot
                if tt_data.move == NO_MOVE:
                    tt_data.move = cython.cast(i32, data)
                break
            if _keep_value(data, self.age) < _keep_value(replaced.data, self.age):
                replaced = bucket + slot
        data = min(tt_data.depth, 127) | tt_data.was_pv << 7 | tt_data.bound << 8
        data |= tt_data.proven << 10 | self.age << 11
        data = data << 16 | cython.cast(cython.ushort, _shift_win_distance(tt_data.score, -ply))
        data = data << 32 | cython.cast(cython.uint, tt_data.move)
        replaced.data = data
        static_eval: cython.ushort = tt_data.static_eval
        replaced.key_xor_data = _key_xor_data(key ^ self.salt, data) ^ static_eval


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key_xor_data(key: u64, data: u64) -> u64:
    """The key XORed with the data, less the top bits, which have chosen the bucket."""
    return (key ^ data ^ data >> 32) << 16


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _depth(data: u64) -> i32:
    return data >> 48 & 127


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _keep_value(data: u64, age: i32) -> i32:
    """How much an entry deserves to stay: its depth, less four for each search since."""
    return _depth(data) - 4 * ((age - cython.cast(i32, data >> 59)) & 31) if data else -1000


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shift_win_distance(score: i32, plies: i32) -> i32:
    """Shifts a win's distance: the search counts it from the root, an entry from its position."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score
