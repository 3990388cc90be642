"""PUCT: a tree search whose priors and values come from the network, with no playouts."""

from collections.abc import Sequence
from typing import NamedTuple

import cython
from cython import float as f32
from cython import int as i32
from cython import pointer
from cython.cimports.libc.math import exp, fabs, log, sqrt
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.core.control import SearchControl
from cython.cimports.plyhall_ai.games.go.network.features import board_of
from cython.cimports.plyhall_ai.games.go.network.network import Network, Prediction, win_rate_of
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import MAX_AREA, Board
from cython.cimports.plyhall_games.builtin.go.make_move import apply_move, copy_board
from cython.cimports.plyhall_games.builtin.go.position import GoPosition
from cython.cimports.plyhall_games.core.intrinsics import hash64

from plyhall_games.builtin.go.position import MOVE_CODES

# A utility is from -1 for a loss to 1 for a win, plus a term for the score.
_SCORE_UTILITY = cython.declare(cython.float, 0.6)
_EXPLORATION = cython.declare(cython.float, 0.9)
_EXPLORATION_GROWTH = cython.declare(cython.float, 0.4)
_FIRST_PLAY_REDUCTION = cython.declare(cython.float, 0.2)
# A move is chosen by a lower confidence bound on its utility, among those with enough visits.
_CONFIDENCE_MARGIN = cython.declare(cython.float, 0.7)
_MIN_VISIT_RATIO = cython.declare(cython.float, 0.2)
_MAX_LOGIT_GAP = cython.declare(cython.float, 7)  # A move this far below the best is dropped.
_USUAL_EDGES = 16
_MOVE_TEXTS = {code: text for text, code in MOVE_CODES.items()}


class BestMove(NamedTuple):
    """The move that the search would choose now. Its figures are for the side that makes it."""

    pv: tuple[str, ...]
    win_rate: float
    lead: float
    visit_fraction: float


class PuctSearch:
    """A tree in a fixed amount of memory, which may be kept from move to move."""

    def __init__(self, size_in_bytes: int) -> None:
        node_bytes: cython.size_t = cython.sizeof(Node) + _USUAL_EDGES * cython.sizeof(Edge)
        self.max_nodes = min(max(size_in_bytes // node_bytes, MAX_AREA), 2**26)
        self.max_edges = _USUAL_EDGES * self.max_nodes
        self.nodes = cython.cast(pointer[Node], malloc(self.max_nodes * node_bytes))
        if not self.nodes:
            raise MemoryError(f"no room for a tree of {size_in_bytes} bytes")
        self.edges = cython.cast(pointer[Edge], self.nodes + self.max_nodes)
        self.clear()

    def __dealloc__(self) -> None:
        free(self.nodes)

    def clear(self) -> None:
        self.node_count = self.edge_count = 0
        self.new_node()  # Node 0 has no visits, and stands for every move that is untried.
        self.root = self.new_node()

    def advance_root(self, moves: Sequence[str]) -> None:
        """Keeps the subtree after these moves. The rest is freed only by clearing a full tree."""
        for move in moves:
            self.root = self._children().get(MOVE_CODES[move], 0) if move in MOVE_CODES else 0
            has_room = 2 * self.node_count < self.max_nodes and 2 * self.edge_count < self.max_edges
            if not (self.root and has_room):
                self.clear()
                return

    def start(
        self, network: Network, position: GoPosition, control: SearchControl, seed: cython.ulonglong
    ) -> None:
        self.network, self.control, self.seed = network, control, seed
        board_of(position, go.PASS, cython.address(self.board))
        self.komi = position.area_komi()
        self.stones_cost_points = position.is_japanese and not position.setup().is_played_out

    def set_root_moves(self, priors: dict[str, float], expected_lead: float) -> None:
        """The score counts most near `expected_lead`, so each point matters at any lead."""
        if self.is_full():
            self.clear()
        children, total = self._children(), sum(priors.values())
        root: pointer[Node] = self.nodes + self.root
        self.expected_lead = root.lead if root.visits else expected_lead
        root.first_edge, root.edge_count, root.visits = self.edge_count, len(priors), 1
        self.simulations = 0
        for move in sorted(priors, key=priors.__getitem__, reverse=True):
            edge: pointer[Edge] = self.edges + self.edge_count
            edge.move, edge.prior = MOVE_CODES[move], priors[move] / total
            edge.child = children.get(edge.move, 0)
            root.visits += self.nodes[edge.child].visits
            self.edge_count += 1

    def run(self, simulations: i32) -> None:
        """Searches until there have been that many, or the control or the memory stops it."""
        with cython.nogil:
            self.control.poll()
            while self.simulations < simulations and not (self.control.exhausted or self.is_full()):
                self.simulate()
                self.simulations += 1
                self.control.poll()

    def is_full(self) -> cython.bint:
        return self.node_count == self.max_nodes or self.edge_count + MAX_AREA >= self.max_edges

    def best_move(self) -> BestMove | None:
        """None until some move has been tried."""
        root: pointer[Node] = self.nodes + self.root
        edge: pointer[Edge] = self.best_edge(root, self.expected_lead)
        if not edge:
            return None
        child: pointer[Node] = self.nodes + edge.child
        expected_lead: f32 = self.expected_lead
        line = []
        while edge:
            line.append(_MOVE_TEXTS[edge.move])
            expected_lead = -expected_lead
            edge = self.best_edge(self.nodes + edge.child, expected_lead)
        fraction = cython.cast(f32, child.visits) / root.visits
        return BestMove(tuple(line), 1 - child.win_rate, -child.lead, fraction)

    def _children(self) -> dict[int, int]:
        edges: pointer[Edge] = self.edges + self.nodes[self.root].first_edge
        children = {}
        index: i32
        for index in range(self.nodes[self.root].edge_count):
            children[edges[index].move] = edges[index].child
        return children

    def simulate(self) -> cython.void:
        """Walks down to a leaf, asks the network about it, and backs up the answer."""
        board = cython.declare(Board)
        path = cython.declare(cython.int[MAX_PATH])
        copy_board(cython.address(board), cython.address(self.board))
        komi: f32 = self.komi
        depth: i32 = 0
        path[0] = self.root
        node: pointer[Node] = self.nodes + self.root
        while node.edge_count and depth < MAX_PATH - 1:
            edge: pointer[Edge] = self.select(node, self.expected_lead * (1 - depth % 2 * 2))
            if self.stones_cost_points and edge.move != go.PASS:
                komi += go.sign_of(board.mover)
            apply_move(cython.address(board), edge.move)
            if not edge.child:
                edge.child = self.new_node()
            depth += 1
            path[depth], node = edge.child, self.nodes + edge.child
        self.control.nodes += depth

        prediction = cython.declare(Prediction)
        symmetry: i32 = hash64(board.key + self.seed + node.visits) & 7
        self.network.predict(cython.address(board), symmetry, cython.address(prediction))
        is_over: cython.bint = depth > 1 and board.last_move == board.move_before == go.PASS
        if not node.edge_count and not is_over:
            self.expand(node, cython.address(board), cython.address(prediction))
        lead: f32 = prediction.margin - komi * go.sign_of(board.mover)
        win_rate: f32 = win_rate_of(lead, prediction.spread)
        while depth >= 0:
            node = self.nodes + path[depth]
            node.visits += 1
            node.win_rate += (win_rate - node.win_rate) / node.visits
            node.lead += (lead - node.lead) / node.visits
            win_rate, lead, depth = 1 - win_rate, -lead, depth - 1

    def select(self, node: pointer[Node], expected_lead: f32) -> pointer[Edge]:
        """Edges are in order of prior, so only the first untried one can be the best of them."""
        exploration: f32 = _EXPLORATION + _EXPLORATION_GROWTH * log(1 + node.visits / 500.0)
        exploration *= sqrt(node.visits)
        best: pointer[Edge] = self.edges + node.first_edge
        untried: pointer[Edge] = cython.NULL
        best_value: f32 = -1000
        tried_prior: f32 = 0
        index: i32
        for index in range(node.edge_count):
            edge: pointer[Edge] = self.edges + node.first_edge + index
            if edge.child:
                child: pointer[Node] = self.nodes + edge.child
                value: f32 = exploration * edge.prior / (1 + child.visits)
                value -= self.utility(child, -expected_lead)
                tried_prior += edge.prior
                if value > best_value:
                    best, best_value = edge, value
            elif not untried:
                untried = edge
        first_play: f32 = self.utility(node, expected_lead)
        first_play -= _FIRST_PLAY_REDUCTION * sqrt(tried_prior)
        if untried and first_play + exploration * untried.prior > best_value:
            return untried
        return best

    def utility(self, node: pointer[Node], expected_lead: f32) -> f32:
        gain: f32 = node.lead - expected_lead
        return 2 * node.win_rate - 1 + _SCORE_UTILITY * gain / (fabs(gain) + self.board.size)

    def expand(
        self, node: pointer[Node], board: pointer[Board], prediction: pointer[Prediction]
    ) -> cython.void:
        """Gives the node its likeliest moves. Below the root, only the simple ko is known."""
        edges: pointer[Edge] = self.edges + self.edge_count
        count: i32 = _insert(edges, 0, go.PASS, prediction.policy[go.PASS])
        index: i32
        for index in range(board.empty_count):
            point: i32 = board.empties[index]
            if go.is_playable(board, point):
                count = _insert(edges, count, point, prediction.policy[point])
        best_logit: f32 = edges[0].prior
        while edges[count - 1].prior < best_logit - _MAX_LOGIT_GAP:
            count -= 1
        total: f32 = 0
        for index in range(count):
            edges[index].prior = exp(edges[index].prior - best_logit)
            total += edges[index].prior
        for index in range(count):
            edges[index].prior /= total
        node.first_edge, node.edge_count = self.edge_count, count
        self.edge_count += count

    def new_node(self) -> i32:
        memset(self.nodes + self.node_count, 0, cython.sizeof(Node))
        self.node_count += 1
        return self.node_count - 1

    def best_edge(self, node: pointer[Node], expected_lead: f32) -> pointer[Edge]:
        edges: pointer[Edge] = self.edges + node.first_edge
        most_visits: i32 = 1
        index: i32
        for index in range(node.edge_count):
            most_visits = max(most_visits, self.nodes[edges[index].child].visits)
        best: pointer[Edge] = cython.NULL
        best_bound: f32 = -1000
        for index in range(node.edge_count):
            child: pointer[Node] = self.nodes + edges[index].child
            if child.visits >= _MIN_VISIT_RATIO * most_visits:
                bound: f32 = -self.utility(child, -expected_lead)
                bound -= _CONFIDENCE_MARGIN / sqrt(child.visits)
                if bound > best_bound:
                    best, best_bound = edges + index, bound
        return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _insert(edges: pointer[Edge], count: i32, move: i32, logit: f32) -> i32:
    """Keeps the `MAX_EDGES` highest logits in order. Returns how many there are."""
    if count == MAX_EDGES and logit <= edges[count - 1].prior:
        return count
    place: i32 = min(count, MAX_EDGES - 1)
    while place and edges[place - 1].prior < logit:
        edges[place] = edges[place - 1]
        place -= 1
    edges[place].move, edges[place].prior, edges[place].child = move, logit, 0
    return min(count + 1, MAX_EDGES)
