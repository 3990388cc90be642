"""A solution in words, and as the keys of `--json`."""

import itertools
from collections.abc import Iterator, Sequence

from plyhall.cli.solve.diagram import MAX_NODES_DRAWN
from plyhall.cli.solve.number_format import (
    full_text,
    mixture_text,
    short_text,
    values_text,
    vector,
    with_decimal,
)
from plyhall_ai.solving.exact.alphabeta_trace import TraceNode, pruned_paths
from plyhall_ai.solving.exact.backward_induction import best_moves
from plyhall_ai.solving.methods import MAX_TIES
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies.files import named_strategy
from plyhall_ai.solving.strategies.infoset_names import infoset_names, path_name
from plyhall_ai.solving.strategies.regret import TOLERANCE, Equilibrium
from plyhall_ai.solving.strategies.strategy import Number, Values, lines_of_play
from plyhall_clients.display.columns import aligned
from plyhall_games.matrices.conversion import sets_by_seat

_MAX_SETS_SHOWN = 60
_MAX_LINES_SHOWN = 8
_MAX_OTHERS_SHOWN = 8


def report_lines(
    solution: GameSolution, trace: TraceNode | None, *, from_right: bool
) -> Iterator[str]:
    tree = solution.tree
    yield _heading(solution)
    yield f"Method: {solution.reason}"
    yield value_line(tree.seats, solution.value, solution.exact)
    if solution.exploitability is not None:
        yield _exploitability(solution)
    if solution.is_equilibrium is not None:
        yield from _equilibrium_check(solution)
    elif solution.responder is None:
        yield regret_line(solution.regret, solution.exact, tree.payoff_range)
        if solution.is_subgame_perfect is not None:
            yield f"Subgame-perfect: {'yes' if solution.is_subgame_perfect else 'no'}"
    if not tree.has_hidden_information and tree.root:
        yield from _lines_of_play(solution)
    if trace:
        order = "right to left" if from_right else "left to right"
        yield f"Alpha-beta from {order} reads {trace.leaves_read():,} of {tree.size[1]:,} leaves."
    yield from _ties(solution)
    if solution.method != "evaluation" and solution.found_strategy:
        yield ""
        yield from _strategy(solution)
    yield from _other_equilibria(solution)


def value_line(seats: Sequence[str], value: Values, exact: bool) -> str:
    names = (f"Player {seat}" if seat.isdigit() else seat for seat in seats)
    values = (with_decimal(each, exact) for each in value)
    return "Value: " + ", ".join(map(" ".join, zip(names, values, strict=True)))


def regret_line(regret: Number, exact: bool, payoff_range: float) -> str:
    if exact and regret == 0:
        return "Regret: 0, verified by best responses in exact fractions"
    line = f"Regret: {float(regret):.3g}, by best responses in floating point"
    return line if regret <= TOLERANCE * payoff_range else f"{line}: only roughly an equilibrium"


def equilibrium_fields(found: Equilibrium) -> dict[str, object]:
    return {
        "value": [full_text(value, found.exact) for value in found.value],
        "exact": found.exact,
        "regret": float(found.regret),
    }


def json_fields(solution: GameSolution, trace: TraceNode | None) -> dict[str, object]:
    tree, exact = solution.tree, solution.exact
    fields: dict[str, object] = {
        "value": [full_text(value, exact) for value in solution.value],
        "exact": exact,
        "players": tree.seats,
        "method": solution.method,
        "nodes": tree.size[0],
        "regret": float(solution.regret),
        "subgame_perfect": solution.is_subgame_perfect,
    }
    if not tree.has_hidden_information:
        fields["line"] = _certain_line(solution)
    if solution.exploitability is not None:
        fields["exploitability"] = float(solution.exploitability)
    if solution.method == "backward-induction":
        fields["ties"] = [
            {
                "after": tree.path_to(tie.node),
                "player": tree.seats[tree.nodes[tie.node].mover],
                "move": tree.nodes[tie.node].moves[tie.other],
                "value": [full_text(value) for value in tie.outcome],
            }
            for tie in solution.ties
        ]
    if solution.is_equilibrium is not None:
        fields["equilibrium"] = solution.is_equilibrium
        fields["gains"] = [full_text(gain, exact) for gain in solution.gains]
    if trace:
        fields["leaves_read"] = trace.leaves_read()
        if tree.size[0] <= MAX_NODES_DRAWN:
            fields["pruned"] = pruned_paths(tree, trace)
    if solution.responder is None and solution.is_equilibrium is None:
        first = {key: fields[key] for key in ("value", "exact", "regret", "subgame_perfect")}
        fields["equilibria"] = [first] + [
            equilibrium_fields(each)
            | {
                "subgame_perfect": each.is_subgame_perfect,
                "strategy": named_strategy(tree, each.strategy),
            }
            for each in solution.others
        ]
    return fields | {"strategy": named_strategy(tree, solution.found_strategy)}


def _heading(solution: GameSolution) -> str:
    tree = solution.tree
    nodes, leaves = tree.size
    facts = [counted(nodes, "node", "nodes"), counted(leaves, "leaf", "leaves")]
    if nodes > len(tree.nodes):
        facts.append(f"{len(tree.nodes):,} distinct positions")
    if tree.has_hidden_information:
        facts.append(counted(len(tree.sets), "information set", "information sets"))
    after = f" after {' '.join(tree.opening)}" if tree.opening else ""
    return f"{(tree.title or 'The tree').rstrip('.')}{after}: {', '.join(facts)}"


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _exploitability(solution: GameSolution) -> str:
    if solution.exact:
        return "Exploitability: 0, verified by best responses in exact fractions"
    return (
        f"Exploitability: {float(solution.exploitability or 0):.3g}, by independent best responses"
    )


def _equilibrium_check(solution: GameSolution) -> Iterator[str]:
    if not solution.is_equilibrium:
        yield "This is not an equilibrium."
        for seat, gain in zip(solution.tree.seats, solution.gains, strict=True):
            if gain:
                yield f"  {seat} would gain {short_text(gain, solution.exact)} by a best response."
        return
    rounding = "" if solution.exact else ", to within the file's rounding"
    yield f"This is an equilibrium{rounding}: no player gains by changing alone."
    if solution.is_subgame_perfect is not None:
        off_path = "It is not subgame-perfect: some move off the line of play is not the best."
        yield "It is subgame-perfect too." if solution.is_subgame_perfect else off_path


def _lines_of_play(solution: GameSolution) -> Iterator[str]:
    tree = solution.tree
    lines = list(itertools.islice(lines_of_play(tree, solution.strategy), _MAX_LINES_SHOWN + 1))
    if len(lines) == 1:
        yield f"Line of play: {', '.join(lines[0].moves)}"
        return
    yield "Lines of play:" if len(lines) <= _MAX_LINES_SHOWN else "The first few lines of play:"
    rows = [
        (
            ", ".join(line.moves),
            f"probability {short_text(line.probability, solution.exact)}",
            f"worth {values_text(tree, tree.nodes[line.leaf].utilities)}",
        )
        for line in lines[:_MAX_LINES_SHOWN]
    ]
    yield from (f"  {row}" for row in aligned(rows, left=range(3)))


def _certain_line(solution: GameSolution) -> list[str]:
    """The line of play, as far as the first chance node or mixed move."""
    nodes, moves = solution.tree.nodes, []
    node = nodes[solution.tree.root]
    while node.mover >= 0 and 1 in (probabilities := solution.strategy[node.information_set]):
        moves.append(node.moves[probabilities.index(1)])
        node = nodes[node.children[probabilities.index(1)]]
    return moves


def _ties(solution: GameSolution) -> Iterator[str]:
    tree = solution.tree
    if solution.ties:
        more = f" (the first {MAX_TIES})" if len(solution.ties) == MAX_TIES else ""
        yield f"Ties that change the outcome{more}:"
    for tie in solution.ties:
        node, path = tree.nodes[tie.node], tree.path_to(tie.node)
        chosen, other = node.moves[tie.chosen], node.moves[tie.other]
        yield (
            f"  {f'After {path_name(path)}' if path else 'At the start'}, {tree.seats[node.mover]} "
            f"is indifferent between {chosen} and {other}. "
            f"With {other}, the value is {vector(tie.outcome)}."
        )
    if solution.outcomes:
        yield f"Pure subgame-perfect outcomes: {', '.join(map(vector, solution.outcomes))}"


def _strategy(solution: GameSolution) -> Iterator[str]:
    tree, strategy = solution.tree, solution.found_strategy
    names = infoset_names(tree)
    nearest = itertools.islice(filter(strategy.__contains__, tree.sets_by_depth), _MAX_SETS_SHOWN)
    shown = sorted(nearest, key=lambda each: tree.sets[each].seat)
    rows = [("Player", "Situation", "Plays", "" if tree.has_hidden_information else "Value")]
    for number in shown:
        values = solution.values[tree.members[number][0]]
        value = values_text(tree, values, solution.exact) if values else "?"
        value = "" if tree.has_hidden_information else value
        seat = tree.seats[tree.sets[number].seat]
        rows.append((seat, names[number], _choice(solution, number), value))
    yield from aligned(rows, left=range(3))
    if len(strategy) > len(shown):
        yield f"... and {len(strategy) - len(shown):,} more: see --out FILE.yaml, or --json"


def _other_equilibria(solution: GameSolution) -> Iterator[str]:
    if not solution.others:
        return
    tree, names = solution.tree, infoset_names(solution.tree)
    yield from ("", "Pure equilibria with other outcomes:")
    for found in solution.others[:_MAX_OTHERS_SHOWN]:
        perfect = "subgame-perfect" if found.is_subgame_perfect else "not subgame-perfect"
        yield f"  Value {vector(found.value)}, regret {found.regret}, {perfect}"
        for seat, own in zip(tree.seats, sets_by_seat(tree), strict=True):
            moves = (
                f"{mixture_text(tree.sets[x].moves, found.strategy[x])} at {names[x]}" for x in own
            )
            yield from [f"    {seat}: {'; '.join(moves)}"] * bool(own)
    if len(solution.others) > _MAX_OTHERS_SHOWN:
        yield f"  ... and {len(solution.others) - _MAX_OTHERS_SHOWN} more: see --json"


def _choice(solution: GameSolution, information_set: int) -> str:
    tree, probabilities = solution.tree, solution.strategy[information_set]
    node = tree.nodes[tree.members[information_set][0]]
    move = mixture_text(node.moves, probabilities, solution.exact)
    if solution.method != "backward-induction":
        return move
    equals = [node.moves[each] for each in best_moves(node, solution.values)]
    equals.remove(move)
    return f"{move} (or {', '.join(equals[:4])}{', ...' * (len(equals) > 4)})" if equals else move
