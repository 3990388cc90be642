"""Saves a game in a file of the user's."""

import itertools
from pathlib import Path

from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.features import Feature

_MAX_SUFFIX_LENGTH = 16


async def save_table(connection: Connection, table: str, name: str = "") -> Path:
    return save(await fetch_record_file(connection, table, format_in(name)), name)


async def fetch_record_file(
    connection: Connection, table: str, record_format: str | None, *, annotated: bool = False
) -> replies.RecordFile:
    connection.require(Feature.RECORD_FILES, "files to save (use plyhall export)")
    query = requests.GetRecordFile(table=table, format=record_format, annotated=annotated)
    return await connection.request(query, replies.RecordFile)


def format_in(name: str) -> str | None:
    """The record format that a file's name asks for."""
    return Path(name).suffix[1:_MAX_SUFFIX_LENGTH] or None


def save(file: replies.RecordFile, name: str = "") -> Path:
    """Writes a new file, by default in the current folder. A name that is taken gets a number."""
    suggested = Path(Path(file.name).name)  # A server may suggest a name, but not a folder.
    try:
        path = Path(name).expanduser() if name else suggested
        path = path / suggested if path.is_dir() else path
        path = path if path.suffix else path.with_suffix(suggested.suffix)
        numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
        path = next(each for each in itertools.chain([path], numbered) if not each.exists())
        with path.open("xb") as output:
            output.write(file.text.encode())
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(f"cannot write {name or suggested}: {cause}") from None
    return path
