"""Output helpers that several commands share."""

import contextlib
import json
import os
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path

from plyhall_clients.errors import UserError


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
