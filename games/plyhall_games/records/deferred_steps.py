"""The steps of a record that its reader has checked, made only if someone looks at them."""

import functools
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import overload

from plyhall_games.core.game import AnyGame
from plyhall_games.records.record import Record, Step, replay


@dataclass
class DeferredSteps(Sequence[Step]):
    """A label and a state for each move cost more than reading it, and a summary needs neither."""

    game: AnyGame
    record: Record
    last_state: Hashable

    def __len__(self) -> int:
        return len(self.record.moves)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self._steps[index]

    @functools.cached_property
    def _steps(self) -> list[Step]:
        return list(replay(self.game, self.record))
