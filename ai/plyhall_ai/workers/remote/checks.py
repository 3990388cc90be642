"""What a server asks of a remote worker's thoughts before it stores or shows them."""

import math

import msgspec

from plyhall_protocol.client.requests import MAX_MOVE_LENGTH
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import Evaluation


def flaw_in(thought: SearchResult) -> str | None:
    """A number past the protocol's bounds would make every client refuse the game's record."""
    try:
        msgspec.convert(msgspec.structs.asdict(thought.evaluation), Evaluation)
    except msgspec.ValidationError as error:
        return f"its evaluation is out of range: {error}"
    if not (math.isfinite(thought.seconds) and thought.seconds >= 0 and thought.nodes >= 0):
        return "its time or its count of nodes is impossible"
    if any(len(move) > MAX_MOVE_LENGTH for move in (thought.move, *thought.pv)):
        return "a move in it is too long"
    return None
