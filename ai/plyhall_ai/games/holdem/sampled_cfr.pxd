cimport cython

from plyhall_ai.games.holdem.betting cimport MAX_SEATS, STREETS, BetSizes, BettingState, Chips
from plyhall_ai.games.holdem.dealers cimport Dealer

cdef enum:  # The parts of a bucket's row. Each has a number for each move.
    REGRETS
    STRATEGY_SUMS
    VALUE_SUMS
    VALUE_WEIGHTS
    ROW_PARTS

cdef struct Node:  # All that a traversal reads. It is small, since memory sets the pace.
    int first_child
    int first_row
    int visits  # Before it has children, all of them. Afterwards, those of its mover as traverser.
    signed char mover  # NOBODY if it can never have children.
    unsigned char street
    unsigned char move_count
    unsigned char row_size
    unsigned char live
    unsigned char can_limp
    unsigned char has_side_pot
    unsigned char played  # The place, from 1, of the move that was really made here, or 0.
    # If the hand is called down from here:
    float pot
    float paid[MAX_SEATS]

cdef struct NodeDetails:
    Chips move  # That leads here.
    BettingState state


@cython.final
cdef class SampledCfr:
    cdef readonly long long iterations
    cdef readonly long long visits
    cdef readonly int node_count
    cdef BetSizes sizes
    cdef int kept_street
    cdef int visits_to_grow
    cdef double limp_share
    cdef object node_memory, detail_memory, row_memory
    cdef Node* nodes
    cdef NodeDetails* details
    cdef float* rows
    cdef int max_nodes, rows_used, max_rows
    cdef unsigned char buckets[STREETS][256]
    cdef int bucket_counts[STREETS]
    cdef float bonuses[MAX_SEATS]
    cdef float most_shares[MAX_SEATS]
    # The iteration in progress.
    cdef Dealer dealer
    cdef int traverser
    cdef int ranks[MAX_SEATS]
    cdef int held[STREETS][MAX_SEATS]  # Each seat's bucket.
    cdef int better, equal  # A bit for each seat whose hand beats the traverser's, or ties it.
    cdef float weight, average_weight, prune_below
    cdef bint is_pruning

    cdef void _add_node(self, BettingState* state, Chips move) noexcept
    cdef void _grow(self, int index, Chips played) noexcept
    cdef void _iterate(self) noexcept
    cdef float _traverse(self, Node* node) noexcept
    cdef float _try_every_move(self, Node* node, float* row, float* strategy) noexcept
    cdef float _bonus(self, Node* node, float share) noexcept
    cdef float _leaf_value(self, Node* node) noexcept
    cdef float* _row_at(self, Node* node) noexcept
