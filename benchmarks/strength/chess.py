"""Chess matches at 5+0.05, one thread and 64 MB each: `python -m benchmarks.strength.chess PEER`.

Each plays through `plyhall match`, to the end, with each opening of the book from both sides.
A peer that Debian does not package needs `--command`: for `release` it is `plyhall uci` from
release b316615, and for `stockfish19` it is `node bin/stockfish-19-single.js` from npm's stockfish.
"""

import argparse
from typing import NamedTuple

from benchmarks.common import announce, match_report, program, reference_data, score_text, verdict


class Peer(NamedTuple):
    program: str | None
    options: list[str]
    games: int
    target_score: float | None = None


PEERS = {
    "stockfish": Peer("stockfish", ["Threads=1"], 300, 0.35),
    "release": Peer(None, [], 100, 0.76),  # 200 Elo.
    "stockfish19": Peer(None, [], 100),
    "ethereal": Peer("ethereal-chess", ["Threads=1"], 100),
    "glaurung": Peer("glaurung", ["Threads=1", "OwnBook=false"], 200),
    "toga": Peer("toga2", ["OwnBook=false"], 100),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("--command", help="that starts the peer")
    parser.add_argument("--games", type=int)
    parser.add_argument("--concurrency", help="games at once")
    settings = parser.parse_args()
    peer = PEERS[settings.peer]
    if not (settings.command or peer.program):
        parser.error(f"{settings.peer} needs --command")
    command, games = settings.command or program(peer.program), settings.games or peer.games
    player = ",option.".join([f"uci:{command},name={settings.peer}", "Hash=64", *peer.options])
    book = reference_data("chess/book/8moves_v3_1000.pgn")
    flags = ["--tc", "5+0.05", "--games", str(games), "--book", str(book), "--seed", "1"]
    if settings.concurrency:
        flags += ["--concurrency", settings.concurrency]
    announce("Chess strength")
    report = match_report("chess", "ai", player, *flags, table_megabytes=64)
    ours = next(each for each in report["players"] if each["name"] == "ai")
    figure = f"{score_text(ours)}, {report['forfeits']} forfeits"
    if peer.target_score:
        met = ours["score"] >= peer.target_score and games >= peer.games
        verdict(settings.peer, figure, f"{peer.target_score:.0%} in {peer.games} games", met)
    else:
        print(f"{settings.peer}: {figure}", flush=True)


if __name__ == "__main__":
    main()
