"""Plays games from seeds, and has a KataGo network label their positions. Each seed is one file."""

import argparse
import itertools
import time
from collections import deque
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ai.training.go.labels import ILLEGAL, OWNERSHIP_ONE, Labels
from ai.training.go.teacher import Teacher
from ai.training.go.teacher_inputs import HISTORY, teacher_inputs
from plyhall_ai.games.go.network.features import Plane, features_of
from plyhall_games.builtin.go.notation import Setup, point_names
from plyhall_games.builtin.go.position import GoPosition

# A small board teaches more for its cost, so most games are on one.
_SIZES = [9, 19, 9, 13, 9, 7, 19, 9, 10, 9, 5, 19, 9, 13, 8, 9, 15, 9, 6, 19, 9]
_POINTS_IN_BATCH = 4400
_BATCHES_OF_GAMES = 3  # For each seed.
_JAPANESE_RATE = 0.25
_HANDICAP_RATE = 0.06
# A search looks at many poor moves, so the network must know what follows them.
_POOR_MOVE_RATE = 0.08
_POOR_MOVE_TEMPERATURE = 2.5
_RANDOM_MOVE_RATE = 0.01
# Random moves on a settled board make the eye shapes and invasions that good play seldom reaches.
_SPOILT_GAME_RATE = 0.4
_SPOILING_MOVE_RATE = 0.85
_OPENING_TEMPERATURE = 1.6
_SETTLED_OWNERSHIP = 0.8
_STOP_RATE = 0.15  # For each move of a game that has little left to teach.
_ENDGAME_POINTS = 130  # Larger boards reach the endgame less often, since small ones teach it.
_UNPLAYABLE = sum(
    1 << each for each in (Plane.OWN_STONE, Plane.ENEMY_STONE, Plane.KO, Plane.SUICIDE)
)


class Game:
    """A game whose moves are drawn from the teacher's policy.

    The komi follows the lead, because in a decided game the teacher would not care what it played.
    """

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        self._size, self._area, self._rng = size, size * size, rng
        self._names = [*point_names(size), "pass"]
        self._position = GoPosition(Setup(size, "." * self._area, 0), 0)
        self._is_japanese = bool(rng.random() < _JAPANESE_RATE)
        self._opening_plies = rng.exponential(size / 2)
        self._free_moves = rng.integers(1, size // 2) if rng.random() < _HANDICAP_RATE else 0
        is_whole = rng.random() < _ENDGAME_POINTS / self._area
        self._max_plies = self._area * (1.5 if is_whole else rng.uniform(0.2, 0.6))
        self._spoiling_moves = rng.integers(4 * size) if rng.random() < _SPOILT_GAME_RATE else 0
        self._moves = ["pass", "pass"]
        self.history = deque([self._features()] * HISTORY, HISTORY)
        self.komi = self._komi_near(-7)
        self.is_over = False

    def follow(self, policy: NDArray[np.float32], lead: float, is_settled: bool) -> None:
        """Makes a move, given the teacher's opinion of the present position."""
        fair = self.komi - lead
        spoils = is_settled and self._spoiling_moves > 0
        if self._rng.random() < (_SPOILING_MOVE_RATE if spoils else _RANDOM_MOVE_RATE):
            self._spoiling_moves -= spoils
            policy = np.where(policy == ILLEGAL, policy, 0)
        self._play(self._draw_move(policy))
        if self._free_moves and self._moves[-1] != "pass":
            self._free_moves -= 1
            self._play("pass")
            self.komi = self._komi_near(fair - 12)
        else:
            self.komi = self._komi_near(-fair)
        is_dull = (is_settled and not spoils) or abs(fair) > self._max_komi
        self.is_over |= is_dull and self._rng.random() < _STOP_RATE

    def _draw_move(self, policy: NDArray[np.float32]) -> str:
        temperature = _OPENING_TEMPERATURE if len(self._moves) < self._opening_plies else 1.0
        if self._rng.random() < _POOR_MOVE_RATE:
            temperature = _POOR_MOVE_TEMPERATURE
        return self._names[np.argmax(policy / temperature + self._rng.gumbel(size=len(policy)))]

    def _play(self, move: str) -> None:
        has_ended = move == self._moves[-1] == "pass"
        if has_ended or len(self._moves) > self._max_plies or not self._position.play(move):
            self.is_over = True
            return
        if self._position.plies_made() >= self._size:
            self._position = GoPosition(self._position.snapshot(), 0)
        self._moves.append(move)
        self.history.appendleft(self._features())

    def _features(self) -> NDArray[np.uint32]:
        words = features_of(self._position, self._moves[-2], self._is_japanese)
        return np.frombuffer(words, np.uint32)

    @property
    def _max_komi(self) -> int:
        return 3 * self._size

    def _komi_near(self, fair: float) -> float:
        komi = self._rng.normal(fair, self._size / 6)
        return min(max(komi, -self._max_komi), self._max_komi) // 1 + 0.5


def label_next_positions(teacher: Teacher, games: list[Game]) -> Labels:
    """Labels the position of each game, and makes a move in it."""
    komi = np.array([game.komi for game in games], np.float32)
    features = np.array([game.history[0] for game in games])
    opinion = teacher(*teacher_inputs([game.history for game in games], komi))
    policy, ownership, win_rate, lead = (each.numpy() for each in opinion)
    policy[:, :-1][features & _UNPLAYABLE != 0] = ILLEGAL
    is_settled = np.mean(np.abs(ownership) < _SETTLED_OWNERSHIP, axis=1) < 0.015
    for game, *answer in zip(games, policy, lead.tolist(), is_settled.tolist(), strict=True):
        game.follow(*answer)
    rounded = np.rint(OWNERSHIP_ONE * ownership).astype(np.int8)
    return Labels(features, policy.astype(np.float16), rounded, komi, win_rate, lead)


def label_games(teacher: Teacher, size: int, seed: int) -> Labels:
    rng, batch = np.random.default_rng(seed), _POINTS_IN_BATCH // size**2
    games = [Game(size, rng) for _ in range(_BATCHES_OF_GAMES * batch)]
    parts = []
    while games := [game for game in games if not game.is_over]:
        parts.append(label_next_positions(teacher, games[:batch]))
    return Labels.join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--teacher", type=Path, required=True, help="a KataGo network, .bin.gz")
    parser.add_argument("--sizes", type=int, nargs="+", default=_SIZES, help="in turn")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, required=True, help="of CPU time")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    teacher = Teacher(arguments.teacher)
    total = 0
    for seed, size in enumerate(itertools.cycle(arguments.sizes), arguments.first_seed):
        if time.process_time() >= 60 * arguments.minutes:
            break
        if not (path := arguments.folder / f"{seed}.npz").exists():
            labels = label_games(teacher, size, seed)
            labels.save(path)
            total += len(labels.lead)
            seconds = time.process_time()
            print(f"seed {seed}, size {size}: {total:,} positions in {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
