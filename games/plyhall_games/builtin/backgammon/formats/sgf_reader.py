"""Reads the games in GNU Backgammon's own files, which are SGF with `GM[6]`.

A point is a letter, from `a` for White's 1 to `x` for White's 24. `y` is the bar and `z` is off.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from plyhall_games.builtin.backgammon.formats import transcript
from plyhall_games.builtin.backgammon.formats.mat_setup import checked_setup
from plyhall_games.builtin.backgammon.formats.transcript import Transcript, Turn, Win
from plyhall_games.builtin.backgammon.rules import MAX_CUBE, Rules
from plyhall_games.builtin.backgammon.state import BAR, OFF, START, State
from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.records.record import Record
from plyhall_games.records.sgf import MainLine, Node

_ROLL_AND_PLAY = re.compile(r"([1-6]{2})((?:[a-z]{2}){0,4})")
_MATCH_INFO = re.compile(r"(length|ws|bs):(\d{1,6})")
_RESULT = re.compile(r"([WB])\+(\d{1,6})")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_COLOURS = "W", "B"
_SETUP = frozenset({"AE", "AW", "AB", "CV", "CP"})
_VARIATION = re.compile(r"nackgammon|hypergammon\d?")


def is_backgammon(game: MainLine | BadFile) -> bool:
    return isinstance(game, MainLine) and game.nodes[0].get("GM") == ["6"]


def records(
    path: Source, games: Iterable[tuple[int, MainLine | BadFile]]
) -> Iterator[tuple[int, Record | BadFile]]:
    return transcript.records(path, ((line, _game(path, game)) for line, game in games))


def _game(path: Source, game: MainLine | BadFile) -> Transcript | BadFile:
    if isinstance(game, BadFile):
        return game
    try:
        return _transcript(game)
    except ValueError as error:
        return BadFile(path, game.lines[0], str(error))


def _transcript(game: MainLine) -> Transcript:
    line, properties = game.lines[0], game.nodes[0]
    root = {name: values[0] for name, values in properties.items()}
    info = {key: int(value) for key, value in _MATCH_INFO.findall(str(properties.get("MI")))}
    named_rules = root.get("RU", "").lower()
    if variation := _VARIATION.search(named_rules):
        raise ValueError(f"the variation {quoted(variation[0])} is not backgammon")
    turns: list[Turn] = []
    setup: Node = {}
    for node_line, node in zip(game.lines, game.nodes, strict=True):
        if turns and not _SETUP.isdisjoint(node):
            raise ValueError("the board or the cube was edited during this game")
        setup |= {} if turns else node
        for seat, colour in enumerate(_COLOURS):
            turns += [_turn(node_line, seat, each, turns) for each in node.get(colour, ())]
    length, has_cube = info.get("length", 0), "nocube" not in named_rules
    is_money = has_cube and not length
    first_seat = turns[0].seat if turns else setup.get("PL", [""])[0].upper() == "B"
    result, date = _RESULT.match(root.get("RE", "").upper()), _DATE.match(root.get("DT", ""))
    return Transcript(
        line=line,
        rules=Rules(
            has_cube=has_cube,
            match_length=length,
            crawford=length < 2 or "crawford" in named_rules,
            jacoby=is_money and "jacoby" in named_rules,
            beavers=is_money and any(turn.kind == "beaver" for turn in turns),
        ),
        players=[root.get("PW") or "?", root.get("PB") or "?"],
        score=(info.get("ws", 0), info.get("bs", 0)),
        turns=turns,
        first_seat=int(bool(first_seat)),
        win=Win(_COLOURS.index(result[1]), int(result[2])) if result else None,
        start=_start(setup, int(bool(first_seat))),
        is_crawford="crawfordgame" in named_rules,
        event=root.get("EV") or None,
        date=date[0] if date else None,
    )


def _turn(line: int, seat: int, value: str, earlier: list[Turn]) -> Turn:
    value = value.lower()
    if value == "double":
        is_answer = earlier and earlier[-1].kind in ("double", "beaver")
        return Turn(line, "beaver" if is_answer else "double", seat)
    if value in ("take", "drop"):
        return Turn(line, "take" if value == "take" else "drop", seat)
    if not (found := _ROLL_AND_PLAY.fullmatch(value)):
        raise ValueError(f"{quoted(value)} on line {line} is neither a play nor a cube action")
    places = [_place(letter, seat) for letter in found[2]]
    hops = map("{}/{}".format, places[::2], places[1::2])
    return Turn(line, "roll", seat, found[1], " ".join(hops))


def _place(letter: str, seat: int) -> int:
    if len(letter) != 1 or letter not in ascii_lowercase:
        raise ValueError(f"{quoted(letter)} is not a point")
    point = ascii_lowercase.index(letter) + 1
    if point >= BAR:
        return BAR if letter == "y" else OFF
    return BAR - point if seat else point


def _start(setup: Node, first_seat: int) -> State:
    state = START
    if "AW" in setup or "AB" in setup:
        counts = [
            Counter(_place(letter, seat) for letter in setup.get(f"A{colour}", ()))
            for seat, colour in enumerate(_COLOURS)
        ]
        white, black = ([side[place] for place in range(1, BAR + 1)] for side in counts)
        state = checked_setup(white, black, first_seat)
    cube, owner = setup.get("CV", ["1"])[0], setup.get("CP", ["c"])[0].upper()
    if cube not in [str(1 << exponent) for exponent in range(MAX_CUBE.bit_length())]:
        raise ValueError(f"the cube's value is {quoted(cube)}, not a power of 2 up to {MAX_CUBE}")
    return state._replace(
        cube=int(cube), cube_owner=_COLOURS.index(owner) if owner in _COLOURS else None
    )
