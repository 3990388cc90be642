"""Every game's board, as the painters and the plain client draw it."""

import pytest
from rich.cells import cell_len

from plyhall_clients.text_ui.board import board_lines, pieces_text
from plyhall_clients.tui import win_probability
from plyhall_clients.tui.boards.drawing import draw
from plyhall_clients.tui.boards.grid import Grid
from plyhall_clients.tui.boards.painter import Marks, moved_cells
from plyhall_clients.tui.theme import Theme
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.client.replies import Moved
from plyhall_protocol.types import Evaluation
from tests.support.boards import SPECS, update_at, updates_of

WITH_BOARDS = [spec for spec in SPECS if updates_of(spec)[-1].board.cells]
THEMES = [Theme(unicode, colour) for unicode in (True, False) for colour in (True, False)]
ROOM_AT_80_BY_24, ROOM_AT_160_BY_50 = (49, 20), (109, 46)


def picture(spec, grid, theme, marks=None):
    lines = draw(grid, marks or Marks(), load_game(spec).facts.seats, theme)
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("spec", WITH_BOARDS)
def test_a_board_fits_grows_and_can_be_clicked(spec):
    board, heights = updates_of(spec)[-1].board, []
    for flipped, (width, height) in [(False, ROOM_AT_80_BY_24), (True, ROOM_AT_160_BY_50)]:
        grid = Grid.fitted(board, flipped, width, height)
        heights.append(grid.height)
        assert grid.width <= width and grid.height <= height
        assert {cell_len(line) for line in picture(spec, grid, Theme())} == {grid.width}
        assert all(grid.cell_at(*grid.box(cell).centre) == cell for cell in board.cells[::11])
    assert heights[0] < heights[1] or board.surface == "cards"


@pytest.mark.parametrize("spec", WITH_BOARDS)
def test_sides_differ_in_their_characters_in_every_look(spec):
    board = updates_of(spec)[-1].board
    grid = Grid.fitted(board, False, *ROOM_AT_80_BY_24)
    assert "".join(board_lines(board)).isascii()
    for theme in THEMES:
        lines, owners = picture(spec, grid, theme), {}
        assert theme.unicode or "".join(lines).isascii()
        for cell in board.cells:
            # A card bears its rank, and the top of a tall stack its height.
            if cell.piece and cell.label in ("", cell.name):
                shape = tuple(lines[y][x] for x, y in grid.box(cell).places())
                shape = [letter for letter in shape if not letter.isdigit()]
                assert owners.setdefault("".join(shape), cell.piece.seat) == cell.piece.seat


@pytest.mark.parametrize("spec", WITH_BOARDS)
def test_the_cursor_reaches_every_cell(spec):
    board = updates_of(spec)[0].board
    cells = [cell for cell in board.cells if cell.row < 8 and cell.column < 14]
    grid, reached = Grid(board), [cells[0]]
    for cell in reached:
        near = (grid.neighbour(cell, *way, cells) for way in [(1, 0), (-1, 0), (0, 1), (0, -1)])
        reached += [each for each in dict.fromkeys(near) if each and each not in reached]
    assert len(reached) == len(cells)


def test_dead_stones_and_territory_show_without_colour():
    game, walls = load_game("go"), [f"{column}{row}" for row in range(1, 10) for column in "CD"]
    moves = [*walls, "B5", "G5", "B2", "G3", "B8", "G7", "J1", "A4", "pass", "pass"]
    board = update_at(game, state_after(game, None, moves)).board
    lines = picture("go", Grid.fitted(board, False, 30, 10), Theme(unicode=False, colour=False))
    assert lines[5].split() == ["4!O!b", "X", "O", *"wwwww"]
    assert board_lines(board)[5].split() == ["4", "O!", "b", "X", "O", *"wwwww"]
    assert "X J1 (dead)" in pieces_text(board, 0)


def test_dice_lie_between_the_points_and_are_no_checkers():
    game = load_game("backgammon")
    board = update_at(game, state_after(game, None, ["31"])).board
    lines = picture("backgammon", Grid.fitted(board, False, 49, 20), Theme(False, False))
    assert lines[6].split() == ["bar", "{3}{1}", "off"]
    assert board_lines(board)[6].split() == ["{3}", "{1}"]
    assert pieces_text(board, 0) == "5 on 6, 3 on 8, 5 on 13, 2 on 24"


def test_the_last_move_stays_marked_after_a_roll():
    play, roll = Moved(1, 1, 0, "8/5", cells=("5.1",)), Moved(2, 2, -1, "31")
    assert moved_cells([play, roll]) == {"5.1"}
    assert moved_cells([roll]) == set()
    assert moved_cells([Moved(1, 1, 0, "b2")]) == {"b2"}


@pytest.mark.parametrize("scale", [100, 400])
def test_a_games_own_scale_sets_the_bar(scale):
    ahead = Evaluation(score=scale)
    assert win_probability.from_evaluation(ahead, 1, 2, scale) == (0, pytest.approx(1 / 11))
    assert win_probability.from_evaluation(ahead, 2, 3, scale) == (2, pytest.approx(10 / 11))
