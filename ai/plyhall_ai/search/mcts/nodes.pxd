# A node is a move, and what is known of the state that it leads to. A result is a share from 0
# to 1 of the range of utilities, and a node adds up those of the seat that chooses its move.
cdef enum:
    NO_PROOF = 0
    NO_LABEL = 0
    MAX_LABELS = 8192
    MAX_DEPTH = 256  # Of the tree.
    MAX_TRACE = 2048  # Moves in one simulation, in the tree and beyond it.
    MAX_SEATS = 64

cdef struct Node:
    double total  # It includes the prior.
    double rave_total  # From simulations in which the same seat made this move at any later time.
    double rave_weight
    double prior  # How many simulations the guide's opinion is worth; for chance, a probability.
    int visits
    int move
    int label  # Moves with the same label count as the same for RAVE.
    int proof
    int children  # The index of the first, or 0.
    int child_count


cdef inline void init_node(
    Node* node, int move, int label, double wins, double weight
) noexcept nogil:
    node.move, node.label, node.proof = move, label, NO_PROOF
    node.total = node.rave_total = wins
    node.prior = node.rave_weight = weight
    node.visits = node.children = node.child_count = 0


cdef inline double mean_of(const Node* node) noexcept nogil:
    return node.total / (node.prior + node.visits)


cdef inline double blended_mean(const Node* node, double fading) noexcept nogil:
    # RAVE's mean is quick to learn but biased, so it fades as the move's own results come in.
    # With n of those and r of RAVE's, its part is r / (r + n + r * n * fading).
    cdef double boost = 1 + node.rave_weight * fading
    cdef double weight = node.prior + node.visits
    return (node.rave_total + boost * node.total) / (node.rave_weight + boost * weight)
