"""The steps of `plyhall solve` for a game in strategic form."""

from pathlib import Path

from plyhall.cli.solve import diagram, matrix_diagram, matrix_report, run_solver
from plyhall.runtime.output import print_json
from plyhall_ai.solving.matrix_methods import MatrixSolution, solve_matrix
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies.strategy import expected_values
from plyhall_games.matrices.conversion import as_tree
from plyhall_games.matrices.matrix import Matrix
from plyhall_protocol.text import printable


def solve_and_show(matrix: Matrix, *, out: Path | None, explain: bool, as_json: bool) -> None:
    if explain:
        matrix_diagram.require_drawable(matrix)
    if run_solver.is_picture(out):
        diagram.require_drawable(as_tree(matrix))
    solution = solve_matrix(matrix)
    if out and not run_solver.is_matrix_file(out):
        run_solver.write_solution(_as_tree_solution(solution), out)
    if as_json:
        print_json(matrix_report.json_fields(solution))
        return
    if explain:
        matrix_diagram.print_matrix(matrix)
        print()
    for line in matrix_report.report_lines(solution):
        print(printable(line))


def _as_tree_solution(solution: MatrixSolution) -> GameSolution:
    tree, first = as_tree(solution.matrix), solution.equilibria[0]
    values = expected_values(tree, first.strategy)
    return GameSolution(tree, solution.method, solution.reason, first.strategy, values, first.exact)
