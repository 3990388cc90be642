"""Writes Portable Draughts Notation, with clocks and evaluations in comments."""

import textwrap
from collections.abc import Iterator

from plyhall_games.builtin.checkers.fen import format_fen, parse_fen
from plyhall_games.builtin.checkers.formats.pdn_reader import ENGLISH_GAME_TYPE, QUIET_PLIES_TAG
from plyhall_games.records.record import MARK_SYMBOLS, Ply, Record
from plyhall_games.records.tags import common_tags
from plyhall_games.records.time_controls import last_turn_text

_SIDES = "Black", "White"
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


def write(record: Record) -> str:
    start = parse_fen(record.start) if record.start else None
    tags = common_tags(record, _SIDES, "TimeControl{}")
    tags |= {"GameType": ENGLISH_GAME_TYPE}
    if start:
        tags |= {"SetUp": "1", "FEN": format_fen(start._replace(quiet_plies=0))}
        tags |= {QUIET_PLIES_TAG: str(start.quiet_plies)} if start.quiet_plies else {}
    head = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    words = list(_words(record.moves, start.side if start else 0))
    if spent := last_turn_text(record.last_turn, _SIDES):
        words.append(f"{{{spent}}}")
    words.append(tags["Result"])
    text = " ".join(word.replace(" ", _NO_BREAK_SPACE) for word in words)
    body = textwrap.fill(text, 79, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*head, "", body.replace(_NO_BREAK_SPACE, " "), "", ""])


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _words(plies: list[Ply], first_index: int) -> Iterator[str]:
    """`first_index` counts plies from the first seat's first move."""
    index, needs_number = first_index, True
    for ply in plies:
        if ply.move == "setup" and ply.position:
            setup = parse_fen(ply.position)
            yield f'/FEN "{format_fen(setup._replace(quiet_plies=0))}"/'
            index, needs_number = index + (index + setup.side) % 2, True
            continue
        number, seat = divmod(index, 2)
        move = ply.move + (MARK_SYMBOLS.get(ply.annotation.mark, "") if ply.annotation else "")
        yield f"{number + 1}{'...' if seat else '.'} {move}" if needs_number or not seat else move
        if comment := " ".join(["book"] if ply.book else _annotations(ply, seat)):
            yield f"{{{comment}}}"
        if remarks := ply.remarks().replace("}", ""):
            yield from f"{{{remarks}}}".split()
        for line in ply.variations():
            yield from ["(", *_words(list(map(Ply, line)), index), ")"]
        index, needs_number = index + 1, ply.annotation is not None


def _annotations(ply: Ply, seat: int) -> Iterator[str]:
    for name, seconds in (("clk", ply.clock), ("emt", ply.seconds)):
        if seconds is not None:
            minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
            yield f"[%{name} {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]"
    if ply.overtime is not None:
        yield f"[%overtime {ply.overtime}]"
    sign, depth = -1 if seat else 1, f",{ply.depth}" if ply.depth else ""
    if ply.win_in:
        # `win_in` counts plies from before the move; the comment, the winner's moves from after it.
        if moves := int(ply.win_in / 2):
            yield f"[%eval #{sign * moves}{depth}]"
    elif ply.score is not None:
        yield f"[%eval {sign * ply.score / 100:.2f}{depth}]"
