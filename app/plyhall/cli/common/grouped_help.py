"""The list of commands in `plyhall --help`, under headings."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup


class GroupedHelp(TyperGroup):
    """Typer shows a command's `rich_help_panel` only through Rich, which is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        groups: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, command in self.commands.items():
            assert isinstance(command, TyperCommand | TyperGroup)
            summary = command.get_short_help_str(limit=formatter.width)
            groups[str(command.rich_help_panel)].append((name.ljust(width), summary))
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl(rows)
