"""Two other programs judge White in a backgammon match: the equity lost, and the decisions."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.common import program
from plyhall_games.builtin.backgammon.state import BAR, Phase, State
from plyhall_games.catalog import load_game
from plyhall_games.records.record import Record

_CLOSE_CUBE_DECISION = 0.16  # As GNU Backgammon counts them.


@dataclass
class Errors:
    """White's totals. Equity is normalised, so that a single game is worth 1."""

    plays: int = 0
    lost_by_plays: float = 0
    cube_decisions: int = 0
    lost_by_cube: float = 0


def by_gnubg(match_file: Path) -> Errors:
    """GNU Backgammon's own statistics, at 2 ply."""
    commands = [
        *(f"set analysis {kind} evaluation plies 2" for kind in ("chequerplay", "cubedecision")),
        *(f"set analysis {kind} evaluation cubeful on" for kind in ("chequerplay", "cubedecision")),
        "set analysis luck off",
        "set threads 1",
        "set output digits 6",
        f'import mat "{match_file.resolve()}"',
        "set analysis player 1 analyse off",
        "analyse match",
        "show statistics match",
    ]
    with tempfile.TemporaryDirectory() as home:
        report = subprocess.run(
            [program("gnubg"), "-t", "-q", "-r"],
            input="\n".join([*commands, ""]),
            env={"HOME": home, "LANG": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout
    match_file.with_suffix(".gnubg.txt").write_text(report, encoding="utf-8")

    def totals(label: str) -> list[float]:
        """White's column, in each row that has this label."""
        rows = re.findall(rf"^{label}(.*)$", re.sub(r"\(.*?\)", "", report), re.MULTILINE)
        return [abs(float(row.split()[0])) for row in rows]

    (plays,), (cube_decisions,) = totals("Unforced moves"), totals("Close or actual cube decisions")
    lost_by_plays, lost_by_cube, _ = totals("Error total EMG")
    return Errors(int(plays), lost_by_plays, int(cube_decisions), lost_by_cube)


def by_bgsage(record: Record) -> Errors:
    """Open Sage's, at the depth that it calls 3 ply and GNU Backgammon calls 2."""
    game, errors = load_game(record.game), Errors()
    state = game.initial_state()
    for ply in record.moves:
        if game.player(state) == 0 and len(game.actions(state)) > 1:
            terms = _terms(state, game.rules.match_length)
            if state.phase:
                _add_cube_decision(errors, state, ply.move, terms)
            else:
                _add_play(errors, state, ply.move, terms)
        state = game.successor(state, ply.move)
    return errors


def _add_play(errors: Errors, state: State, play: str, terms: dict[str, Any]) -> None:
    after = load_game("backgammon").successor(State(state.own, state.other, 0, state.dice), play)
    played, board = _board(after.other, after.own), _board(state.own, state.other)
    moves = _bgsage().checker_play(board, *state.dice, force_boards=[played], **terms).moves
    (found,) = (move for move in moves if list(move.board) == played)
    errors.plays += 1
    errors.lost_by_plays += moves[0].equity - found.equity


def _add_cube_decision(errors: Errors, state: State, word: str, terms: dict[str, Any]) -> None:
    found = _bgsage().cube_action(_board(state.own, state.other), **terms)
    double = min(found.equity_dt, found.equity_dp)
    if state.phase is Phase.CUBE:
        values = {"roll": found.equity_nd, "double": double}
    else:
        values = {"take": -found.equity_dt, "drop": -found.equity_dp}
    errors.cube_decisions += word != "roll" or found.equity_nd - double < _CLOSE_CUBE_DECISION
    errors.lost_by_cube += max(values.values()) - values[word]


def _terms(state: State, length: int) -> dict[str, Any]:
    owners = {None: "centered", state.seat: "player", 1 - state.seat: "opponent"}
    return {
        "cube_value": state.cube,
        "cube_owner": owners[state.cube_owner],
        "away1": length - state.score[state.seat],
        "away2": length - state.score[1 - state.seat],
        "is_crawford": state.is_crawford,
    }


def _board(own: bytes, other: bytes) -> list[int]:
    return [other[BAR], *(own[point] - other[BAR - point] for point in range(1, BAR)), own[BAR]]


@cache
def _bgsage() -> Any:
    from bgsage import BgBotAnalyzer

    return BgBotAnalyzer(eval_level="3ply", parallel_threads=1)
