"""Writes a game in the Smart Game Format, version 4."""

import re
from collections.abc import Iterable, Iterator

from sgfmill import sgf_grammar

from plyhall_games.builtin.go.formats import sgf_values
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import Setup
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import state_after
from plyhall_games.core.registry import load_registered
from plyhall_games.records.record import Ply, Record, replay
from plyhall_games.records.time_controls import (
    last_turn_text,
    main_time_text,
    overtime_text,
    seconds_text,
    time_control_text,
)

_Node = dict[str, list[str]]
_COUNTED = re.compile(r"area|territory|[BW]\+\d")
_MARKS: dict[str, _Node] = {
    "inaccuracy": {"DO": [""]},
    "mistake": {"BM": ["1"]},
    "blunder": {"BM": ["2"]},
}


def write(record: Record) -> str:
    game = load_registered(record.game)
    assert isinstance(game, Go)
    start, plies = _start_and_moves(game, record)
    root = {
        name: [" ".join(value.split())]
        for name, value in _root_properties(record, game, start).items()
        if value
    }
    root |= {"AB": _points(game, start.points_of("X")), "AW": _points(game, start.points_of("O"))}
    whole = tree = _tree([root | {"PL": ["BW"[start.seat]] if record.start else []}])
    for ply, seat in _with_seats(game, plies, start.seat, start.to_place):
        if lines := ply.variations():  # The game goes on in the first of the branches.
            branches = [
                _tree(_move_node(game, *each) for each in _with_seats(game, map(Ply, line), seat))
                for line in lines
            ]
            tree.children = [_tree([]), *branches]
            tree = tree.children[0]
        tree.sequence.append(_encoded(_move_node(game, ply, seat)))
    if _COUNTED.match(record.reason or "") or (plies and plies[-1].position):
        tree.sequence[-1] |= _encoded(_territories(game, record))
    if spent := last_turn_text(record.last_turn, ("Black", "White")):
        last = tree.sequence[-1]
        last["C"] = [b" ".join([*last.get("C", ()), spent.encode()])]
    text: bytes = sgf_grammar.serialise_game_tree(whole)
    return text.decode()


def _start_and_moves(game: Go, record: Record) -> tuple[Setup, list[Ply]]:
    """Handicap stones that Black has placed belong to the start, where programs look for them."""
    start = game.position(state_after(game, record.start)).setup()
    placed = [ply.move for ply in record.moves[: start.to_place]]
    if not placed or len(placed) < start.to_place:
        return start, record.moves
    start = game.position(state_after(game, record.start, placed)).setup()
    return start, record.moves[len(placed) :]


def _with_seats(
    game: Go, plies: Iterable[Ply], seat: int, to_place: int = 0
) -> Iterator[tuple[Ply, int]]:
    """Each ply with its mover. It does not replay them, as a record outlives the rules."""
    for number, ply in enumerate(plies, start=1):
        yield ply, seat
        if ply.position:
            seat = game.player(game.parse_position(ply.position))
        elif not game.is_mark(ply.move) and number >= to_place:
            seat = 1 - seat


def _move_node(game: Go, ply: Ply, seat: int) -> _Node:
    # A move that was read out of turn names its colour: `W D4`.
    named, _, move = ply.move.rpartition(" ")
    colour, node = named or "BW"[seat], _Node()
    if move == "setup" and ply.position:
        setup = game.position(game.parse_position(ply.position)).setup()
        stones = {"AB": "X", "AW": "O", "AE": "."}
        node = {name: _points(game, setup.points_of(letter)) for name, letter in stones.items()}
        node["PL"] = ["BW"[setup.seat]]
    elif move in ("accept", "resume") or game.is_mark(ply.move):
        node[sgf_values.ANSWER] = [ply.move]
    else:
        node[colour] = _points(game, [move])
        node[f"{colour}L"] = [] if ply.clock is None else [f"{ply.clock:.3f}"]
        node[f"O{colour}"] = [] if ply.overtime is None else [str(ply.overtime)]
    if remarks := ply.remarks():
        node["C"] = [remarks]
    if ply.annotation:
        node |= _MARKS.get(ply.annotation.mark, {}) if colour in node else {}
    return node


def _root_properties(record: Record, game: Go, start: Setup) -> dict[str, str]:
    has_handicap = start.stones.count("X") + start.to_place == game.handicap
    # Chinese rules give White a point for each handicap stone. New Zealand's do not.
    area_rules = "NZ" if game.handicap else "Chinese"
    return {
        "FF": "4",
        "GM": "1",
        "CA": "UTF-8",
        "SZ": str(game.size),
        # Without a decimal point, a large number is read as hundredths.
        "KM": f"{game.komi:g}" if abs(game.komi) < 200 else f"{game.komi:.1f}",
        "HA": str(game.handicap or "") if has_handicap and "O" not in start.stones else "",
        "RU": "Japanese" if game.is_japanese else area_rules,
        "PB": record.players[0],
        "PW": record.players[1],
        "RE": sgf_values.write_result(record),
        "DT": (record.time or "")[:10],
        "PC": "plyhall",
        "GN": record.table or "",
        "EV": record.event or "",
        "RO": record.round or "",
        **_time_properties(record),
        **{name: record.tags[name] for name in sgf_values.GAME_INFO if name in record.tags},
        **_review_properties(record),
    }


def _review_properties(record: Record) -> dict[str, str]:
    if not record.accuracy:
        return {}
    return {"AN": "plyhall", "C": "Accuracy: Black {:g}, White {:g}".format(*record.accuracy)}


def _time_properties(record: Record) -> dict[str, str]:
    """`TM` is the main time of both players, and `OT` is free text for all the rest."""
    if record.clocks:
        black, white = (
            f"{time_control_text(each)} {overtime_text(each)}".strip() for each in record.clocks
        )
        return {"OT": f"Black {black}, White {white}"}
    if not (clock := record.clock):
        return {}
    main_time, overtime = main_time_text(clock), [overtime_text(clock)]
    if per_move := clock.get("per_move"):
        overtime.append(f"1x{seconds_text(per_move)} byo-yomi")
    if increment := clock.get("increment"):
        overtime.append(f"{seconds_text(increment)} fischer")
    if moves := clock.get("moves"):
        overtime.append(f"{main_time} more after every {moves:.0f} moves")
    return {"TM": main_time, "OT": ", ".join(filter(None, overtime))}


def _points(game: Go, names: Iterable[str]) -> list[str]:
    return [sgf_values.write_move(name, game.size) for name in names]


def _territories(game: Go, record: Record) -> _Node:
    """Each side's empty points and the dead stones among them, as editors mark them."""
    try:
        *_, last = replay(game, record)
    except (GameError, ValueError):  # A record outlives a change of the rules.
        return {}
    assert isinstance(last.state, bytes)
    setup = game.position(last.state).setup()
    if not setup.phase.is_counted:
        return {}
    areas = setup._replace(stones=game.score(last.state).areas)
    return {
        name: sorted(_points(game, set(areas.points_of(letter)) - set(setup.points_of(letter))))
        for name, letter in (("TB", "X"), ("TW", "O"))
    }


def _tree(nodes: Iterable[_Node]) -> sgf_grammar.Coarse_game_tree:
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = list(map(_encoded, nodes))
    return tree


def _encoded(node: _Node) -> dict[str, list[bytes]]:
    return {
        name: [sgf_grammar.escape_text(value.encode()) for value in values]
        for name, values in node.items()
        if values
    }
