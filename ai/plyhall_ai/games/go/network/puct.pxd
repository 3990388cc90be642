from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.games.go.network.network cimport Network, Prediction
from plyhall_games.builtin.go.board cimport Board

cdef enum:
    MAX_EDGES = 24  # Below the root, a node keeps only its likeliest moves.
    MAX_PATH = 96

cdef struct Edge:
    int move
    float prior
    int child  # 0 until the move has been tried.

# The means are over all its visits, for the side to move.
cdef struct Node:
    int visits
    float win_rate
    float lead
    int first_edge
    int edge_count


cdef class PuctSearch:
    cdef Node* nodes
    cdef Edge* edges
    cdef int node_count
    cdef int edge_count
    cdef int max_nodes
    cdef int max_edges
    cdef int root
    cdef Network network
    cdef SearchControl control
    cdef Board board
    cdef float komi
    cdef bint stones_cost_points
    cdef float expected_lead
    cdef unsigned long long seed
    cdef readonly int simulations

    cdef bint is_full(self) noexcept nogil
    cdef void simulate(self) noexcept nogil
    cdef Edge* select(self, Node* node, float expected_lead) noexcept nogil
    cdef float utility(self, Node* node, float expected_lead) noexcept nogil
    cdef void expand(self, Node* node, Board* board, Prediction* prediction) noexcept nogil
    cdef int new_node(self) noexcept nogil
    cdef Edge* best_edge(self, Node* node, float expected_lead) noexcept nogil
