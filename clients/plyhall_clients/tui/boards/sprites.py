"""Large pictures of piece symbols, for a board with room. A symbol that has none is just printed.

A terminal cell is two pixels, one above the other, so a square is `2n + 1` pixels by `2n`.
"""

import functools
import math
from typing import Literal, TypeAlias

Pixel: TypeAlias = Literal["body", "edge"]
Sprite: TypeAlias = dict[tuple[int, int], Pixel]

_SOLID, _OUTLINED = "♚♛♜♝♞♟", "♔♕♖♗♘♙"
# By the rows of text that a square needs. Each sheet has the six in the order above.
_SHEETS = {
    4: """
        ..#.. #.#.# ..... ...#. ..... .....
        ##### #.#.# #.#.# ..##. .##.. .....
        ..#.. ##### ##### .##.# ####. ..#..
        .###. .###. .###. .#### #.### .###.
        .###. ..#.. .###. ..##. ..### ..#..
        ##### ##### ##### .#### .#### .###.
    """,
    5: """
        ...#... #..#..# ....... ...#... ...#... .......
        .#####. #..#..# .#.#.#. ..##... ..####. .......
        ...#... ####### .#####. .##.##. .#.###. ...#...
        .#####. .#####. ..###.. .#####. ######. ..###..
        .#####. ..###.. ..###.. ..###.. ...###. ..###..
        ..###.. ..###.. ..###.. ...#... ..####. ...#...
        .#####. .#####. .#####. .#####. .#####. ..###..
    """,
}


@functools.lru_cache(maxsize=256)
def sprite_for(symbol: str, rows: int) -> Sprite | None:
    """A symbol's sprite, if it has one. The sides differ in shape: outlined or solid."""
    symbol = symbol[:1]
    if symbol and symbol in _SOLID + _OUTLINED:
        return _chess_piece(symbol, rows) if rows >= min(_SHEETS) else None
    if rows < 3 or symbol not in ("●", "○", "O", "X"):
        return None
    radius = 0.8 * rows
    sprite: Sprite = {}
    for x in range(2 * rows + 1):
        for y in range(2 * rows):
            across, down = abs(x - rows), abs(y - rows)
            distance = math.hypot(across, down)
            if symbol == "X":
                inside = abs(across - down) <= rows // 6 and max(across, down) <= radius
            else:
                inside = (0 if symbol == "●" else 0.5 * radius) <= distance <= radius + 0.15
            if inside:
                sprite[x, y] = "body"
    return sprite


def _chess_piece(symbol: str, rows: int) -> Sprite:
    sheet = _SHEETS[min(rows, max(_SHEETS))]
    index = (_SOLID + _OUTLINED).index(symbol) % len(_SOLID)
    lines = [line.split()[index] for line in sheet.strip().splitlines()]
    left, top = rows - len(lines[0]) // 2, (2 * rows - len(lines) + 1) // 2
    body = [
        (left + x, top + y)
        for y, line in enumerate(lines)
        for x, dot in enumerate(line)
        if dot == "#"
    ]
    sprite: Sprite = {}
    if symbol in _OUTLINED:
        around = ((1, 0), (-1, 0), (0, 1), (0, -1))
        sprite = {(x + dx, y + dy): "edge" for x, y in body for dx, dy in around}
    sprite.update(dict.fromkeys(body, "body"))
    return sprite
