NO_PROOF: int
NO_LABEL: int
MAX_LABELS: int
MAX_DEPTH: int
MAX_TRACE: int
MAX_SEATS: int

class Node:
    total: float
    rave_total: float
    rave_weight: float
    prior: float
    visits: int
    move: int
    label: int
    proof: int
    children: int
    child_count: int
    def __add__(self, offset: int) -> Node: ...
    def __getitem__(self, index: int) -> Node: ...
    def __setitem__(self, index: int, node: Node) -> None: ...

def init_node(node: Node, move: int, label: int, wins: float, weight: float) -> None: ...
def mean_of(node: Node) -> float: ...
def blended_mean(node: Node, fading: float) -> float: ...
