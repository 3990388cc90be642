"""Prints the solution of a hold'em river between two given ranges."""

from typing import NamedTuple

from plyhall.runtime.output import print_json
from plyhall_ai.games.holdem.effort import Effort
from plyhall_ai.games.holdem.range_notation import parse_range
from plyhall_ai.games.holdem.river_analysis import (
    MAX_BET_SIZES,
    Group,
    River,
    Solution,
    solve_river,
)
from plyhall_clients.display.columns import aligned
from plyhall_clients.errors import UserError
from plyhall_games.builtin.holdem.cards import parse_cards
from plyhall_games.core.errors import quoted
from plyhall_protocol.jobs.job import Job

_PLAYERS = ("The first player", "The second player")
_MAX_MOVES = 20
_MAX_PERCENT = 10_000


class RiverFlags(NamedTuple):
    """As they were typed."""

    board: str
    ranges: list[str]
    pot: int
    stack: int
    bets: str


def analyse_river(job: Job, flags: RiverFlags, *, as_json: bool) -> None:
    if len(flags.ranges) != 2:
        raise UserError("give --range twice: for the player who acts first, and for the other")
    if len(job.moves) > _MAX_MOVES:
        raise UserError(f"--moves may have {_MAX_MOVES} moves at most")
    effort = Effort(job.limits)
    try:
        board, ranges = parse_cards(flags.board), list(map(parse_range, flags.ranges))
        river = River(board, ranges, flags.pot, flags.stack, _shares(flags.bets), job.moves)
        solution = solve_river(river, effort)
    except ValueError as error:
        raise UserError(str(error)) from None
    if as_json:
        print_json(_fields(solution, effort))
        return
    print(
        f"{_PLAYERS[solution.mover]} is to act, and can expect {solution.whole_range.value:,.1f} "
        "chips more than by giving up.\n"
        f"After {solution.iterations:,} iterations, a best response gains "
        f"{solution.exploitability:.2%} of the pot.\n"
    )
    rows = [_row(group) for group in (solution.whole_range, *solution.kinds)]
    print(*aligned([["Hands", "Combos", *solution.labels, "Value"], *rows], {0}), sep="\n")


def _shares(text: str) -> list[float]:
    try:
        percents = {float(each) for each in text.replace("%", " ").replace(",", " ").split()}
    except ValueError:
        percents = {0}
    if len(percents) > MAX_BET_SIZES or not all(1 <= each <= _MAX_PERCENT for each in percents):
        raise UserError(
            f"--bets takes up to {MAX_BET_SIZES} percentages of the pot, from 1 to {_MAX_PERCENT}, "
            f"such as 33,75,150, and not {quoted(text)}"
        )
    return [percent / 100 for percent in percents]


def _row(group: Group) -> list[str]:
    shares = [f"{share:.0%}" if share >= 0.005 else "" for share in group.probabilities]
    return [group.name, f"{group.combinations:,.1f}", *shares, f"{group.value:z,.1f}"]


def _fields(solution: Solution, effort: Effort) -> dict[str, object]:
    def by_move(numbers: list[float]) -> dict[str, float]:
        return {move: round(each, 4) for move, each in zip(solution.moves, numbers, strict=True)}

    strategy = by_move(solution.whole_range.probabilities)
    usual = max(strategy, key=strategy.__getitem__)
    return {
        "move": usual,
        "score": round(100 * solution.whole_range.value),
        "win_in": None,
        "depth": effort.steps,
        "nodes": effort.nodes,
        "seconds": effort.control.elapsed(),
        "pv": [usual],
        "exploitability": solution.exploitability,
        "strategy": strategy,
        "hands": {
            hand.name: {
                "weight": round(hand.combinations, 4),
                "strategy": by_move(hand.probabilities),
                "values": by_move(hand.values),
            }
            for hand in solution.hands
        },
    }
