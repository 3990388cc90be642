from typing import Any

from plyhall_ai.connect4.tactics import Node

LAST_MIRRORED_PLY: int

class Proofs:
    entries: Any
    pairs: int

def key_of(node: Node) -> int: ...
def pair_for(table: Proofs, key: int) -> object: ...
def recall(table: Proofs, key: int, target: int) -> int: ...
def remember(table: Proofs, key: int, target: int, reached: int, nodes: int) -> None: ...
