"""Measures a game's rating scale: `python -m ai.training.ratings.calibrate GAME --seconds N`.

It plays until the games kept in `--folder` have taken that much CPU time, so a larger figure
resumes it. Most games are between skills about 200 points apart, and the rest set each level, or
Stockfish, against the skill that matches it. Then it writes the game's entry in
`rating_scales.json`.
"""

import argparse
import contextlib
import json
import math
import random
import shutil
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import chess.engine
import msgspec
import numpy as np
import psutil

from ai.training.ratings import games
from ai.training.ratings.fit import Entrant, Fit, Outcome
from ai.training.ratings.games import STOCKFISH_RATINGS
from plyhall_ai.engine.rating_scales import SCALES_FILE, RatingScale
from plyhall_ai.engine.select_algorithm import algorithm_for
from plyhall_games.catalog import load_game
from plyhall_protocol.types import FULL_STRENGTH, MIN_ELO

GAP = 200
ERROR_OF_ONE_GAME = 250  # In points. It is 350 at most, and less with draws.
GROWTH_BETWEEN_FITS = 1.05
MIN_SHOWN_RATING = 100


class Calibration:
    """One game's results so far, and the choice of the next pairing."""

    def __init__(self, spec: str, folder: Path) -> None:
        self.spec, self._file = spec, folder / f"{spec}.jsonl"
        folder.mkdir(parents=True, exist_ok=True)
        self._file.touch()
        self.outcomes: list[Outcome] = []
        self._games, self._seconds = Counter[Entrant](), defaultdict[Entrant, float](float)
        for outcome in msgspec.json.Decoder(Outcome).decode_lines(self._file.read_bytes()):
            self._count(outcome)
        # Only in alpha-beta does a whole skill differ from that level, or go below 1.
        is_finer = algorithm_for(load_game(spec)) == "alphabeta"
        self.skills = [half / 2 for half in range(0 if is_finer else 2, 2 * FULL_STRENGTH + 1)]
        self.others = [Entrant("level", level) for level in range(1, 7) if is_finer]
        self.anchors = [Entrant("stockfish", elo) for elo in STOCKFISH_RATINGS if spec == "chess"]
        self.fit = self._fitted()

    def run(
        self, seconds: float, max_skill: float, engine: chess.engine.SimpleEngine | None
    ) -> None:
        """Shares the time among the entrants, so that dear games are fewer but not missing."""
        fitted_games = len(self.outcomes)
        while sum(self._seconds.values()) < seconds:
            rng = random.Random(len(self.outcomes))
            self._play(*self._next_pairing(rng, max_skill), engine)
            if len(self.outcomes) > GROWTH_BETWEEN_FITS * fitted_games:
                self.fit, fitted_games = self._fitted(), len(self.outcomes)
        self.fit = self._fitted()

    def scale(self) -> RatingScale:
        convert = self._conversion()
        levels = [Entrant("level", level) for level in range(1, FULL_STRENGTH + 1)]
        ratings = [round(convert(each)) for each in self.fit.curve()]
        ratings[-1] = 10 * math.ceil(ratings[-1] / 10)
        by_level = np.maximum.accumulate([convert(self.fit.rating(level)) for level in levels])
        shown = np.clip(by_level, MIN_SHOWN_RATING, ratings[-1])
        shown[-1] = ratings[-1]
        level_ratings = tuple(10 * round(each / 10) for each in shown)
        return RatingScale(tuple(self.skills), tuple(ratings), level_ratings)

    def _conversion(self) -> Callable[[float], float]:
        """From fitted ratings to the scale, by straight lines between the anchors.

        Self-play spreads the anchors too far apart, so each is moved towards its nominal distance
        from the others, by up to its standard error. Below them the line runs to the lowest rating
        at the weakest skill.
        """
        if not self.anchors:
            level_one = self.fit.rating(Entrant("level", 1))
            return lambda rating: rating - level_one + MIN_ELO
        fitted = np.array([self.fit.rating(anchor) for anchor in self.anchors])
        nominal = np.array(STOCKFISH_RATINGS) - np.mean(STOCKFISH_RATINGS) + fitted.mean()
        errors = ERROR_OF_ONE_GAME / np.sqrt([max(1, self._games[each]) for each in self.anchors])
        places = [self.fit.curve()[0], *np.clip(nominal, fitted - errors, fitted + errors)]
        ratings = [MIN_ELO, *STOCKFISH_RATINGS]

        def convert(rating: float) -> float:
            beyond = rating - np.clip(rating, places[0], places[-1])
            return float(np.interp(rating, places, ratings) + beyond)

        return convert

    def _fitted(self) -> Fit:
        return Fit(self.skills, self.others + self.anchors, self.outcomes)

    def _next_pairing(self, rng: random.Random, max_skill: float) -> tuple[Entrant, Entrant]:
        """The entrant that is furthest behind its share, and an opponent for it."""
        counts, seconds = self._games, self._seconds
        shares = {Entrant("skill", skill): 1.0 for skill in self.skills[1:]}
        shares |= {Entrant("skill", skill): 0.6 for skill in self.skills[-2:]}
        shares |= dict.fromkeys(self.others, 0.4) | dict.fromkeys(self.anchors, 3.0)
        wanted = [each for each in shares if each.value <= max_skill or each in self.anchors]
        # Games in inverse proportion to the square root of their cost give the least variance.
        first = min(wanted, key=lambda e: (counts[e] * seconds[e]) ** 0.5 / shares[e])
        if first.kind != "skill":
            guess = first.value if first.kind == "level" else first.value / 400 - 1
            skill = self.fit.skill_at(self.fit.rating(first)) if counts[first] > 3 else guess
            return first, Entrant("skill", round(min(skill, FULL_STRENGTH - 1), 2))
        skill = self.fit.skill_at(self.fit.rating(first) - GAP * rng.uniform(0.7, 1.3))
        skill = max(skill, first.value - (3 if counts[first] > 5 else 0.5))
        return first, Entrant("skill", round(skill, 2))

    def _play(
        self, first: Entrant, second: Entrant, engine: chess.engine.SimpleEngine | None
    ) -> None:
        players = [_player(each, engine) for each in (first, second)]
        seed = 2 * len(self.outcomes) + self._games[first] % 2
        started = _cpu_seconds(engine)
        adjudicates = first.kind != "stockfish" and second.value >= games.MIN_SKILL_TO_ADJUDICATE
        score = games.play(self.spec, players, seed, adjudicates=adjudicates)
        self._count(Outcome(first, second, score, round(_cpu_seconds(engine) - started, 4)))
        with self._file.open("ab") as file:
            file.write(msgspec.json.encode(self.outcomes[-1]) + b"\n")

    def _count(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self._games[outcome.first] += 1
        self._seconds[outcome.first] += outcome.seconds


def _player(entrant: Entrant, engine: chess.engine.SimpleEngine | None) -> games.Player:
    match entrant.kind:
        case "skill":
            return games.ours(skill=entrant.value)
        case "level":
            return games.ours(level=int(entrant.value))
    assert engine
    return games.stockfish(engine, int(entrant.value))


def _cpu_seconds(engine: chess.engine.SimpleEngine | None) -> float:
    theirs = psutil.Process(engine.transport.get_pid()).cpu_times()[:2] if engine else ()
    return time.process_time() + sum(theirs)


@contextlib.contextmanager
def _stockfish_if(is_needed: bool) -> Iterator[chess.engine.SimpleEngine | None]:
    if not is_needed:
        yield None
        return
    program = shutil.which("stockfish") or "/usr/games/stockfish"
    with chess.engine.SimpleEngine.popen_uci(program, timeout=None) as engine:
        yield engine


def _write(spec: str, scale: RatingScale) -> None:
    scales = json.loads(SCALES_FILE.read_text()) | {spec: msgspec.to_builtins(scale)}
    entries = [
        f'  "{name}": {{\n'
        + ",\n".join(f'    "{key}": {json.dumps(value)}' for key, value in fields.items())
        + "\n  }"
        for name, fields in sorted(scales.items())
    ]
    SCALES_FILE.write_text("{\n" + ",\n".join(entries) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--max-skill", type=float, default=FULL_STRENGTH, help="to play at")
    parser.add_argument("--folder", type=Path, default=Path("build/ratings"))
    given = parser.parse_args()
    calibration = Calibration(given.game, given.folder)
    with _stockfish_if(bool(calibration.anchors)) as engine:
        calibration.run(given.seconds, given.max_skill, engine)
    _write(given.game, scale := calibration.scale())
    print(f"{given.game}, {len(calibration.outcomes)} games: levels {scale.level_ratings}")


if __name__ == "__main__":
    main()
