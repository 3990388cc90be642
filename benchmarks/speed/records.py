"""Times `replay --json` on a large PGN file beside python-chess's `read_game`, and its memory.

python -m benchmarks.speed.records
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.common import MEGABYTE, PLYHALL, announce, reference_data, verdict
from plyhall_games.builtin.chess.formats import pgn_writer
from plyhall_games.record_formats import PlayedRecord, read_games

COPIES = 50
PEER = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        print(len(game.errors))
"""


class Run(NamedTuple):
    games: int
    seconds: float
    """Of CPU time, with the program's start."""
    megabytes: float


def measure(*command: str) -> Run:
    """Memory is sampled, since the peak that the system reports includes the parent's."""
    games = peak = 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        for games, _ in enumerate(process.stdout, start=1):
            if games % 50 == 0:
                peak = max(peak, process.memory_info().rss)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return Run(games, usage.ru_utime + usage.ru_stime, peak / MEGABYTE)


def with_clocks(source: Path) -> str:
    """The same games with a clock after each move, as online servers write them."""
    records = [each.record for each in read_games(source) if isinstance(each, PlayedRecord)]
    for record in records:
        for index, ply in enumerate(record.moves):
            ply.clock = 600 - index
    return "".join(map(pgn_writer.write, records))


def compare(title: str, text: str, path: Path) -> None:
    path.write_text(text, "utf-8")
    small = measure(*PLYHALL, "replay", str(path), "--json")
    with path.open("w", encoding="utf-8") as file:
        file.writelines([text] * COPIES)
    ours = measure(*PLYHALL, "replay", str(path), "--json")
    theirs = measure(sys.executable, "-c", PEER, str(path))
    assert ours.games == theirs.games == COPIES * small.games
    ratio, size = theirs.seconds / ours.seconds, path.stat().st_size / MEGABYTE
    verdict(
        f"{title}, {ours.games:,} games in {size:.1f} MB",
        f"{ours.seconds:.2f} s, python-chess {theirs.seconds:.2f} s, {ratio:.1f} times as fast",
        "2 times",
        ratio >= 2,
    )
    verdict(
        "  peak memory",
        f"{ours.megabytes:.0f} MB, and {small.megabytes:.0f} MB for {small.games} games",
        "flat",
        ours.megabytes < small.megabytes + 5,
    )


def main() -> None:
    announce("Reading PGN")
    source = reference_data("chess/pgn/chesslib/Morphy_UTF8.pgn")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        compare("Moves alone", source.read_text("utf-8-sig") + "\n\n", path)
        compare("With clocks", with_clocks(source), path)


if __name__ == "__main__":
    main()
