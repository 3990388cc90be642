"""The board on which any move can be tried."""

from collections.abc import Sequence

from plyhall_games.core.errors import InvalidMove
from plyhall_protocol.client.replies import Exploration
from plyhall_protocol.types import LegalMove
from plyhall_server.common.cpu_quota import CpuShare, Steps
from plyhall_server.isolation.game import run_rules, run_steps
from plyhall_server.review.analyst import Analyst
from plyhall_server.review.positions import Node
from plyhall_server.table import hidden_information
from plyhall_server.table.moves import refusal_of
from plyhall_server.table.player_view import legal_move


async def follow(start: Node, moves: Sequence[str], share: CpuShare) -> list[Node]:
    """`start`, and the position after each move."""
    nodes = [start]

    def steps() -> Steps:
        for move in moves:
            nodes.append(nodes[-1].after(move))
            yield

    try:
        await run_steps(start.game.rules, steps(), share)
    except InvalidMove as error:
        raise refusal_of(error) from None
    return nodes


async def explore(
    node: Node, lines: int, analyst: Analyst, share: CpuShare, viewer: int | None = None
) -> Exploration:
    """A position as its mover sees it, since a move is entered in the mover's own terms.

    `viewer` is the seat whose view is shown where no seat is to move, or its cards are unknown.
    """
    rules, state, mover = node.game.rules, node.state, node.mover
    choices: list[LegalMove] = []

    def list_choices() -> Steps:
        for action in () if mover is None else rules.actions(state):
            choices.append(legal_move(rules, state, action))
            yield

    await run_steps(rules, list_choices(), share)
    has_mover = node.can_be_searched
    legal = [each.move for each in choices]
    best = await analyst.best_lines(node, legal, lines) if lines and has_mover else ()
    seat = mover if has_mover else viewer
    return Exploration(
        board=await run_rules(rules, hidden_information.board, rules, state, seat),
        moves=node.moves,
        to_move=mover,
        choices=tuple(choices),
        lines=tuple(best),
        ending=await run_rules(rules, rules.end_reason, state) if mover is None else None,
    )
