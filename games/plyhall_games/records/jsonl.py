"""JSON Lines: one game of any kind on each line."""

from collections.abc import Iterator

import msgspec

from plyhall_games.core.text_files import BadFile, Source, content_lines
from plyhall_games.records.record import RECORD_FORMAT, Record


def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
    for number, line in content_lines(path):
        try:
            record = msgspec.json.decode(line, type=Record)
        except (msgspec.DecodeError, RecursionError) as error:
            yield number, BadFile(path, number, f"not a game record: {error}")
            continue
        newer = BadFile(path, number, "a newer plyhall wrote this record; upgrade plyhall")
        yield number, newer if record.format > RECORD_FORMAT else record


def write(record: Record) -> str:
    return msgspec.json.encode(record).decode() + "\n"
