"""Narrows a listing to one game."""

from typing import NamedTuple

import sqlalchemy as sa


class GameFilter(NamedTuple):
    spec: str
    """In its canonical spelling."""
    any_options: bool

    def matches(self, column: sa.Column[str]) -> sa.ColumnElement[bool]:
        if self.any_options:
            return (column == self.spec) | column.startswith(f"{self.spec}:", autoescape=True)
        return column == self.spec
