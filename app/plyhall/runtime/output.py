"""Output helpers that several commands share."""

import contextlib
import json
import os
import sys
from collections.abc import Container, Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TextIO

from plyhall_clients.errors import UserError
from plyhall_protocol.qr_code import qr_rows

_LIGHT_HALVES = {"00": "█", "01": "▀", "10": "▄", "11": " "}


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields), flush=True)


def fields_of(source: object, *names: str) -> dict[str, object]:
    """The named attributes, for JSON. Naming each keeps internal fields out of public output."""
    return {name: getattr(source, name) for name in names}


def moment_text(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).strftime("%Y-%m-%d %H:%M")


def check_output(flag: str, path: Path, inputs: Iterable[Path | str | None] = ()) -> None:
    """Checks, before any long work, that a path can be written and is not one of the inputs."""
    if not path.parent.is_dir():
        raise UserError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UserError(f"cannot write {path}; give a file in a folder that is yours")
    for source in filter(None, inputs):
        with contextlib.suppress(OSError):
            if path.is_file() and path.samefile(source):
                raise UserError(f"{flag} would overwrite {source}; choose another name")


def print_qr_code(url: str, file: TextIO) -> None:
    """Draws two rows of squares on each line: light on dark, whatever a terminal's own colours."""
    rows = qr_rows(url)
    for upper, lower in zip(rows[::2], [*rows[1::2], "1" * len(rows)], strict=False):
        line = "".join(
            _LIGHT_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True)
        )
        print(f"\x1b[97;40m{line}\x1b[0m" if file.isatty() else line, file=file, flush=True)


def print_page(
    rows: list[list[str]] | None, left: Container[int], page: int, *, more: bool
) -> None:
    from plyhall_clients.display.columns import aligned

    if rows is not None:
        print(*(aligned(rows, left) if rows[1:] else ["There are none."]), sep="\n")
    if more:
        print(f"There are more: add --page {page + 1}", file=sys.stderr)
