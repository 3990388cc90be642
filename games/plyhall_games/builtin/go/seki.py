"""Finds the surrounded points that are no territory under Japanese rules: seki and false eyes.

The written rules call any group that touches a neutral point a seki, and so demand that every
such point be filled. Players seldom fill them all. Here a group is in seki only if it lacks two
eyes, and touches an opposing group that lacks them too.
"""

from collections.abc import Iterator, Sequence, Set

from plyhall_games.builtin.go.regions import Grid, Region

_ROOM_FOR_TWO_EYES = 5  # Free points.
_ALWAYS_TWO_EYES = 8  # Points, however many of them hold dead stones.


def points_in_seki(grid: Grid, living: str, dead: Set[int], regions: Sequence[Region]) -> set[int]:
    """The points that only one colour reaches, but from a group in seki."""
    black, white = (list(_weak_groups(grid, living, dead, regions, colour)) for colour in "XO")
    in_seki: set[int] = set()
    for own, opposing in ((black, white), (white, black)):
        beside = {side for group in opposing for point in group for side in grid.sides[point]}
        in_seki.update(*(group for group in own if not group.isdisjoint(beside)))
    return {point for each in regions if each.owner != "." for point in each.points} & in_seki


def false_eyes_to_fill(grid: Grid, living: str, regions: Sequence[Region]) -> set[int]:
    """The points on which their owner must connect, once the neutral points have been filled."""
    owned = {point for each in regions if each.owner != "." for point in each.points}
    lone = {min(each.points) for each in regions if len(each.points) == 1} & owned
    to_fill: set[int] = set()
    for chain in grid.chains(living):
        liberties = {side for stone in chain for side in grid.sides[stone] if living[side] == "."}
        eyes, colour = liberties & owned, living[min(chain)]
        outside = {side for point in liberties - owned for side in grid.sides[point]} - chain
        can_connect = any(living[side] == colour for side in outside)
        if len(eyes) == 1 and eyes <= lone and not can_connect:
            to_fill |= {eye for eye in eyes if _is_false_eye(grid, living, eye, colour)}
    return to_fill


def _weak_groups(
    grid: Grid, living: str, dead: Set[int], regions: Sequence[Region], colour: str
) -> Iterator[frozenset[int]]:
    """The groups without two eyes. A group is all that a colour's stones join by empty points."""
    opposing = (point for point, stone in enumerate(living) if stone not in (colour, "."))
    contested = {side for point in opposing for side in grid.sides[point]}
    # Behind a border that was left open, there is still room for eyes.
    room = {point for each in regions if each.owner == "." for point in each.points} - contested
    for group in grid.connected(p for p, stone in enumerate(living) if stone in (colour, ".")):
        own = (each.points for each in regions if each.owner == colour and each.points <= group)
        eyes = sum(_eyes_in(grid, living, dead, points, colour) for points in own)
        if eyes < 2 and len(room & group) < _ALWAYS_TWO_EYES:
            yield group


def _eyes_in(grid: Grid, living: str, dead: Set[int], points: frozenset[int], colour: str) -> int:
    """How many eyes a territory is worth: 0, 1 or 2."""
    if len(points) == 1:
        return int(not _is_false_eye(grid, living, min(points), colour))
    free = points - dead
    if len(free) >= _ROOM_FOR_TWO_EYES or len(points) >= _ALWAYS_TWO_EYES:
        return 2
    return 1 + any(len(grid.connected(points - {point})) > 1 for point in free)


def _is_false_eye(grid: Grid, living: str, point: int, colour: str) -> bool:
    """Whether the opponent holds its diagonals, and so keeps the stones around it apart."""
    diagonals = grid.diagonals[point]
    held = sum(living[each] not in (colour, ".") for each in diagonals)
    if held + (len(diagonals) < 4) < 2:
        return False
    chains = grid.connected(each for each, stone in enumerate(living) if stone == colour)
    return not any(chain.issuperset(grid.sides[point]) for chain in chains)
