"""Chess matches at 5+0.05, one thread and 64 MB each: `python -m benchmarks.strength.chess [PEER]`.

Each plays through `plyhall match`, to the end, with each opening of the book from both sides.
"""

import argparse

from benchmarks.common import announce, match_report, program, reference_data, score_text, verdict

# Each peer's program, its options, and the number of games.
PEERS = {
    "glaurung": ("glaurung", ["Threads=1", "OwnBook=false"], 200),
    "toga": ("toga2", ["OwnBook=false"], 100),
    "ethereal": ("ethereal-chess", ["Threads=1"], 100),
}


def play(peer: str) -> None:
    command, options, games = PEERS[peer]
    player = ",option.".join([f"uci:{program(command)}", "Hash=64", *options])
    book = reference_data("chess/book/8moves_v3_1000.pgn")
    flags = ["--tc", "5+0.05", "--games", str(games), "--book", str(book), "--seed", "1"]
    report = match_report("chess", "ai", player, *flags, table_megabytes=64)
    ours = next(each for each in report["players"] if each["name"] == "ai")
    figure = f"{score_text(ours)}, {report['forfeits']} forfeits"
    if peer == "glaurung":
        verdict(peer, figure, "an interval above 50%", (ours["elo_low"] or 0) > 0)
    else:
        print(f"{peer}: {figure}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", choices=PEERS)
    chosen = parser.parse_args().peer
    announce("Chess strength")
    for name in [chosen] if chosen else PEERS:
        play(name)
