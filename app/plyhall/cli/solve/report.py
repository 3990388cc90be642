"""A solution in words, and as the keys of `--json`."""

import itertools
from collections.abc import Iterator

from plyhall.cli.solve.diagram import MAX_NODES_DRAWN
from plyhall.cli.solve.numerals import brief, in_full, vector, with_decimal, worth
from plyhall_ai.solving.exact.alphabeta_trace import Visit, pruned_paths
from plyhall_ai.solving.exact.backward_induction import best_moves
from plyhall_ai.solving.methods import MAX_TIES
from plyhall_ai.solving.solution import Solution
from plyhall_ai.solving.strategies.files import named_strategy
from plyhall_ai.solving.strategies.infoset_names import path_name, situation_names
from plyhall_ai.solving.strategies.strategy import lines_of_play
from plyhall_clients.display.columns import aligned

_SITUATIONS_SHOWN = 60
_LINES_SHOWN = 8
_NEGLIGIBLE = 0.00005


def report_lines(solution: Solution, search: Visit | None, *, from_right: bool) -> Iterator[str]:
    tree = solution.tree
    yield _heading(solution)
    yield f"Method: {solution.reason}"
    values = (with_decimal(value, solution.exact) for value in solution.value)
    seats = (f"Player {seat}" if seat.isdigit() else seat for seat in tree.seats)
    yield "Value: " + ", ".join(map(" ".join, zip(seats, values, strict=True)))
    if solution.exploitability is not None:
        yield _exploitability(solution)
    if solution.is_equilibrium is not None:
        yield from _verdict(solution)
    if not tree.has_hidden_information and tree.root:
        yield from _lines_of_play(solution)
    if search:
        order = "right to left" if from_right else "left to right"
        yield f"Alpha-beta from {order} reads {search.leaves_read():,} of {tree.size[1]:,} leaves."
    yield from _ties(solution)
    if solution.method != "evaluation" and solution.found_strategy:
        yield ""
        yield from _strategy(solution)


def json_fields(solution: Solution, search: Visit | None) -> dict[str, object]:
    tree, exact = solution.tree, solution.exact
    fields: dict[str, object] = {
        "value": [in_full(value, exact) for value in solution.value],
        "exact": exact,
        "players": tree.seats,
        "method": solution.method,
        "nodes": tree.size[0],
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
                "value": [in_full(value) for value in tie.outcome],
            }
            for tie in solution.ties
        ]
    if solution.is_equilibrium is not None:
        fields["equilibrium"] = solution.is_equilibrium
        fields["subgame_perfect"] = solution.is_subgame_perfect
        fields["gains"] = [in_full(gain, exact) for gain in solution.gains]
    if search:
        fields["leaves_read"] = search.leaves_read()
        if tree.size[0] <= MAX_NODES_DRAWN:
            fields["pruned"] = pruned_paths(tree, search)
    return fields | {"strategy": named_strategy(tree, solution.found_strategy)}


def _heading(solution: Solution) -> str:
    tree = solution.tree
    nodes, leaves = tree.size
    facts = [_counted(nodes, "node", "nodes"), _counted(leaves, "leaf", "leaves")]
    if nodes > len(tree.nodes):
        facts.append(f"{len(tree.nodes):,} distinct positions")
    if tree.has_hidden_information:
        facts.append(_counted(len(tree.sets), "information set", "information sets"))
    after = f" after {' '.join(tree.opening)}" if tree.opening else ""
    return f"{(tree.title or 'The tree').rstrip('.')}{after}: {', '.join(facts)}"


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _exploitability(solution: Solution) -> str:
    if solution.exact:
        return "Exploitability: 0, verified by best responses in exact fractions"
    return (
        f"Exploitability: {float(solution.exploitability or 0):.3g}, by independent best responses"
    )


def _verdict(solution: Solution) -> Iterator[str]:
    if not solution.is_equilibrium:
        yield "This is not an equilibrium."
        for seat, gain in zip(solution.tree.seats, solution.gains, strict=True):
            if gain:
                yield f"  {seat} would gain {brief(gain, solution.exact)} by a best response."
        return
    rounding = "" if solution.exact else ", to within the file's rounding"
    yield f"This is an equilibrium{rounding}: no player gains by changing alone."
    if solution.is_subgame_perfect is not None:
        off_path = "It is not subgame-perfect: some move off the line of play is not the best."
        yield "It is subgame-perfect too." if solution.is_subgame_perfect else off_path


def _lines_of_play(solution: Solution) -> Iterator[str]:
    tree = solution.tree
    lines = list(itertools.islice(lines_of_play(tree, solution.strategy), _LINES_SHOWN + 1))
    if len(lines) == 1:
        yield f"Line of play: {', '.join(lines[0].moves)}"
        return
    yield "Lines of play:" if len(lines) <= _LINES_SHOWN else "The first few lines of play:"
    rows = [
        (
            ", ".join(line.moves),
            f"probability {brief(line.probability, solution.exact)}",
            f"worth {worth(tree, tree.nodes[line.leaf].utilities)}",
        )
        for line in lines[:_LINES_SHOWN]
    ]
    yield from (f"  {row}" for row in aligned(rows, left=range(3)))


def _certain_line(solution: Solution) -> list[str]:
    """As far as the first move that is left to chance."""
    nodes, moves = solution.tree.nodes, []
    node = nodes[solution.tree.root]
    while node.mover >= 0 and 1 in (shares := solution.strategy[node.information_set]):
        moves.append(node.moves[shares.index(1)])
        node = nodes[node.children[shares.index(1)]]
    return moves


def _ties(solution: Solution) -> Iterator[str]:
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


def _strategy(solution: Solution) -> Iterator[str]:
    tree, strategy = solution.tree, solution.found_strategy
    names = situation_names(tree)
    nearest = itertools.islice(filter(strategy.__contains__, tree.sets_by_depth), _SITUATIONS_SHOWN)
    shown = sorted(nearest, key=lambda each: tree.sets[each].seat)
    rows = [("Player", "Situation", "Plays", "Value" * (not tree.has_hidden_information))]
    for number in shown:
        values = solution.values[tree.members[number][0]]
        value = worth(tree, values, solution.exact) if values else "?"
        value *= not tree.has_hidden_information
        seat = tree.seats[tree.sets[number].seat]
        rows.append((seat, names[number], _choice(solution, number), value))
    yield from aligned(rows, left=range(3))
    if len(strategy) > len(shown):
        yield f"... and {len(strategy) - len(shown):,} more: see --out FILE.yaml, or --json"


def _choice(solution: Solution, information_set: int) -> str:
    tree, shares = solution.tree, solution.strategy[information_set]
    node = tree.nodes[tree.members[information_set][0]]
    pairs = zip(node.moves, shares, strict=True)
    least = 0 if solution.exact else _NEGLIGIBLE
    played = [(move, share) for move, share in pairs if share > least]
    if len(played) > 1:
        return ", ".join(f"{move} {brief(share, solution.exact)}" for move, share in played)
    move = played[0][0] if played else "any"
    if solution.method != "backward-induction":
        return move
    equals = [node.moves[each] for each in best_moves(node, solution.values)]
    equals.remove(move)
    return f"{move} (or {', '.join(equals[:4])}{', ...' * (len(equals) > 4)})" if equals else move
