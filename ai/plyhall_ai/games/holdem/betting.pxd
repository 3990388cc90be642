ctypedef long long Chips

cdef enum:
    MAX_SEATS = 6
    STREETS = 4
    MAX_MOVES = 8
    MAX_SIZES = 5  # That leaves room for a fold, a call and a size that was really played.
    MAX_RAISES = 6
    NOBODY = -1
    NO_MOVE = -2
    FOLD_MOVE = -1
    CALL_MOVE = 0

cdef struct BettingState:
    int mover
    int street
    int seats
    int live  # A bit for each seat that has not folded.
    int waiting  # A bit for each seat that has yet to answer the bet.
    int raises  # On this street.
    Chips pot  # With the antes, which count as nobody's.
    Chips level  # What a seat must have paid in this hand, to stay in.
    Chips opening_level  # The level at which this street began.
    Chips min_raise
    Chips big_blind
    Chips paid[MAX_SEATS]
    Chips stacks[MAX_SEATS]  # At the start of the hand.


cdef class BetSizes:
    cdef readonly int last_street
    cdef bint may_limp
    cdef double max_share
    cdef int counts[STREETS][MAX_RAISES]
    cdef double shares[STREETS][MAX_RAISES][MAX_SIZES]


cdef class Betting:
    cdef BettingState state


cdef void apply_move(BettingState* state, Chips move) noexcept
cdef int list_moves(BettingState* state, BetSizes sizes, Chips played, Chips* moves) noexcept
cdef double payoff(BettingState* state, int seat, int* ranks) noexcept
