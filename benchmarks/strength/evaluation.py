"""The chess network against a tuned conventional evaluation, under the same search.

`python -m benchmarks.strength.evaluation hce.npy`, with weights from
`python -m ai.training.chess.tune_hce tune`.
"""

import argparse
import shlex
import sys

from benchmarks.common import PLYHALL, announce, match_report, reference_data, score_text, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights")
    weights = parser.parse_args().weights
    announce("Chess evaluation")
    hce = [sys.executable, "-m", "ai.training.chess.tune_hce", "uci", "--weights", weights]
    players = [f"uci:{shlex.join([*PLYHALL, 'uci'])},name=network", f"uci:{shlex.join(hce)}"]
    book = reference_data("chess/book/8moves_v3_1000.pgn")
    flags = ["--tc", "1+0.01", "--games", "80", "--book", str(book), "--seed", "1", "--adjudicate"]
    report = match_report("chess", *players, *flags)
    ours = next(each for each in report["players"] if each["name"] == "network")
    figure = f"{score_text(ours)}, {report['forfeits']} forfeits"
    verdict("the network", figure, "an interval above 50%", (ours["elo_low"] or 0) > 0)


if __name__ == "__main__":
    main()
