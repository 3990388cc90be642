"""Calls an evaluator through a pointer, with the seven card numbers of every hand."""

from plyhall_games.builtin.holdem.ranking cimport CATEGORY_SHIFT, card_bit, rank_of

ctypedef int (*Evaluator)(int, int, int, int, int, int, int) noexcept


cdef int ours(int a, int b, int c, int d, int e, int f, int g) noexcept:
    return rank_of(
        card_bit(a) | card_bit(b) | card_bit(c) | card_bit(d) | card_bit(e) | card_bit(f) | card_bit(g)
    )


OURS = <size_t>ours
OUR_CATEGORY_SHIFT = CATEGORY_SHIFT


def count_results(size_t address, int shift, int highest_card):
    """How often each result, shifted right, comes among the hands with this highest card."""
    cdef Evaluator evaluate = <Evaluator>address
    cdef int counts[8192]
    cdef int a, b, c, d, e, f
    counts[:] = [0] * 8192
    for f in range(highest_card):
        for e in range(f):
            for d in range(e):
                for c in range(d):
                    for b in range(c):
                        for a in range(b):
                            counts[evaluate(a, b, c, d, e, f, highest_card) >> shift] += 1
    return counts
