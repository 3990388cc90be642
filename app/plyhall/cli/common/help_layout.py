"""The layout of `--help`: commands under headings, and arguments without their Python types."""

from collections import defaultdict
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup


def use_plain_arguments(app: typer.Typer) -> None:
    for command in app.registered_commands:
        command.cls = _PlainArguments
    for group in app.registered_groups:
        assert group.typer_instance is not None
        use_plain_arguments(group.typer_instance)


class _PlainArguments(TyperCommand):
    """Typer would list an argument as `PLAYER <list[str]>`."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for parameter in sorted(self.get_params(ctx), key=lambda each: each.param_type_name):
            if not (row := parameter.get_help_record(ctx)):
                continue
            if isinstance(parameter, TyperArgument):
                sections["Arguments"].append((parameter.metavar or row[0], row[1]))
            else:
                sections["Options"].append(row)
        _write_sections(formatter, sections)


class GroupedHelp(TyperGroup):
    """Typer shows a command's `rich_help_panel` only through Rich, which is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        groups: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, command in self.commands.items():
            assert isinstance(command, TyperCommand | TyperGroup)
            summary = command.get_short_help_str(limit=formatter.width)
            groups[str(command.rich_help_panel)].append((name.ljust(width), summary))
        _write_sections(formatter, groups)


def _write_sections(formatter: Any, sections: dict[str, list[tuple[str, str]]]) -> None:
    for heading, rows in sections.items():
        with formatter.section(heading):
            formatter.write_dl(rows)
