"""Makes positions, and has GNU Backgammon's networks label them at 0 ply.

    python -m ai.training.backgammon.label ../labels

It needs the `labelling` extra, Cython and a C compiler.
Each seed gives one file of raw boards, so the networks' inputs can change without new labels.
Files that exist are kept, so the same command resumes.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ai.training.backgammon.compiling import compiled

LABELLED = np.dtype([("board", np.uint8, (2, 26)), ("chances", np.uint16, 6)])
"""The side that has moved, the side to roll, and the roller's chances of -3 to +3 points."""
CERTAIN = 65535


def teacher_chances(boards: NDArray[np.uint8]) -> NDArray[np.float64]:
    import gnubg_nn

    answers = [gnubg_nn.probabilities(board.tolist(), 0) for board in boards[:, :, 1:]]
    win, win_2, win_3, lose_2, lose_3 = np.array(answers).T
    chances = [lose_3, lose_2 - lose_3, 1 - win - lose_2, win - win_2, win_2 - win_3, win_3]
    return np.stack(chances, axis=1).clip(0, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=32)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--positions", type=int, default=500_000, help="in each file")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    sampling = compiled("sampling")
    for seed in range(options.first_seed, options.first_seed + options.files):
        path = options.folder / f"{seed:05}.labels"
        if path.exists():
            continue
        labelled = np.empty(options.positions, LABELLED)
        boards = sampling.Sampler(seed).boards(options.positions)
        labelled["board"] = np.frombuffer(boards, np.uint8).reshape(-1, 2, 26)
        labelled["chances"] = np.rint(CERTAIN * teacher_chances(labelled["board"]))
        labelled.tofile(path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
        print(f"{path}, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
