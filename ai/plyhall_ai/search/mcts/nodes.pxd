# A node is a move and the statistics of the state that it leads to. A reward is a utility scaled
# to lie from 0 to 1, and a node adds up the rewards of the seat that chooses its move.
cdef enum:
    NO_PROOF = 0
    NO_LABEL = 0
    MAX_LABELS = 8192
    MAX_DEPTH = 256  # Of the tree.
    MAX_TRACE = 2048  # Moves in one simulation, in the tree and beyond it.
    MAX_SEATS = 16  # The games' own MAX_SEATS, repeated because C arrays need a constant.

cdef struct Node:
    double total  # The sum of the rewards, including the prior's.
    double rave_total  # From simulations in which the same seat made this move at any later time.
    double rave_weight
    double prior  # The prior's weight in simulations; for a chance outcome, its probability.
    int visits
    int move
    int label  # Moves with the same label count as the same for RAVE.
    int proof  # An index into the `ProofTable`, or NO_PROOF.
    int children  # The index of the first child, or 0.
    int child_count


cdef inline void init_node(
    Node* node, int move, int label, double wins, double weight
) noexcept nogil:
    node.move, node.label, node.proof = move, label, NO_PROOF
    node.total = node.rave_total = wins
    node.prior = node.rave_weight = weight
    node.visits = node.children = node.child_count = 0


cdef inline double mean_reward(const Node* node) noexcept nogil:
    return node.total / (node.prior + node.visits)


cdef inline double rave_mean(const Node* node, double fading) noexcept nogil:
    # RAVE's mean is quick to learn but biased, so it fades as the move's own results come in.
    # With n of those and r of RAVE's, its weight is r / (r + n + r * n * fading).
    cdef double boost = 1 + node.rave_weight * fading
    cdef double weight = node.prior + node.visits
    return (node.rave_total + boost * node.total) / (node.rave_weight + boost * weight)
