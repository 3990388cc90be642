"""Narrows a listing to one game."""

from typing import NamedTuple

import sqlalchemy as sa


def game_name(spec: str) -> str:
    """A spec without its options."""
    return spec.partition(":")[0]


class GameFilter(NamedTuple):
    spec: str
    """In its canonical spelling."""
    any_options: bool

    def matches(self, table: sa.Table) -> sa.ColumnElement[bool]:
        if self.any_options:
            return table.c.game_name == game_name(self.spec)
        return table.c.game == self.spec
