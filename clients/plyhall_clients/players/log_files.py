"""The file that keeps what a player prints, and the reports of its forfeits."""

import re
import zlib
from pathlib import Path

MAX_PRINTED_BYTES = 10 * 2**20

_FULL = b"\n--- The log is full, so nothing more that this player prints is kept.\n"


def file_name(player: str) -> str:
    """A name that is safe as a file's or a folder's, and that is no other player's."""
    safe = re.sub(r"[^\w =-]|^ | $", "_", player)
    return player if safe == player else f"{safe}-{zlib.crc32(player.encode()):08x}"


def log_file(folder: Path, player: str) -> Path:
    return folder / f"{file_name(player)}.log"


def append_printed(path: Path, data: bytes) -> None:
    """Adds to a log, up to a size at which a bot that prints in a loop cannot fill the disk."""
    with path.open("ab") as file:
        if (room := MAX_PRINTED_BYTES - file.tell()) > 0:
            file.write(data if len(data) < room else data[:room] + _FULL)


def append_report(path: Path, headline: str, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        print(f"--- {headline}", *lines, sep="\n", file=file)
