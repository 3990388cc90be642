"""A game's structure: its stacks and blinds, how they change from hand to hand, and its length."""

from dataclasses import dataclass
from typing import Final

from plyhall_games.builtin.holdem.hand import Stakes, seats_after

MAX_PLAYERS: Final = 6
MAX_HANDS: Final = 300
"""So many fit in a table's log, even if six players call every hand down."""
FIXED: Final = "fixed"
SIT_AND_GO: Final = "sit-and-go"
LOBBY_SETTINGS: Final = {
    "Players": {f"players={count}": str(count) for count in range(2, MAX_PLAYERS + 1)},
    "Format": {f"hands={count}": f"{count} hands" for count in (10, 20, 50)}
    | {f"mode={SIT_AND_GO}": "Sit-and-go", f"mode={SIT_AND_GO},level=5": "Turbo"},
    "Stack": {f"stack={100 * blinds}": f"{blinds} BB" for blinds in (15, 30, 50, 100, 200)},
    "Ante": {"ante=0": "None", "ante=10": "10"},
}

_MAX_BLIND: Final = 100_000
_MAX_BLINDS_IN_A_STACK: Final = 1_000
_MAX_HANDS_IN_A_LEVEL: Final = 20


@dataclass(frozen=True)
class Structure:
    """The game's options. Raises `ValueError` if they cannot be played."""

    players: int = 2
    mode: str = FIXED
    hands: int = 20
    stack: int = 10_000
    blind: int = 100
    """The big blind."""
    ante: int = 0
    level: int = 10
    """The hands between rises of the blinds, in a sit-and-go."""

    def __post_init__(self) -> None:
        if self.mode not in (FIXED, SIT_AND_GO):
            raise ValueError(f"mode is {FIXED} or {SIT_AND_GO}")
        ranges = {
            "players": (2, MAX_PLAYERS),
            "hands": (1, MAX_HANDS),
            "blind": (2, _MAX_BLIND),
            "ante": (0, self.blind),
            "stack": (self.blind + self.ante + 1, _MAX_BLINDS_IN_A_STACK * self.blind),
            "level": (1, _MAX_HANDS_IN_A_LEVEL),
        }
        for name, (least, most) in ranges.items():
            if not least <= getattr(self, name) <= most:
                given = f" with a big blind of {self.blind}" * (name in ("ante", "stack"))
                raise ValueError(f"{name} must be from {least} to {most}{given}")
        if self.is_sit_and_go and self.hands != Structure.hands:
            raise ValueError("a sit-and-go lasts until one player is left; leave out hands")
        if not self.is_sit_and_go and self.level != Structure.level:
            raise ValueError(f"the blinds rise only with mode={SIT_AND_GO}; leave out level")

    @property
    def is_sit_and_go(self) -> bool:
        return self.mode == SIT_AND_GO

    def blind_and_ante(self, number: int) -> tuple[int, int]:
        """The big blind and the ante in a hand, counted from 1. They go 1, 1.5, 2, 3, 4, 6, ..."""
        doublings, is_between = divmod((number - 1) // self.level * self.is_sit_and_go, 2)
        halves = (3 if is_between else 2) << doublings
        all_chips = self.stack * self.players
        return min(self.blind * halves // 2, all_chips), min(self.ante * halves // 2, all_chips)

    def hands_to_next_level(self, number: int) -> int:
        return self.level - (number - 1) % self.level if self.is_sit_and_go else 0

    def first_stakes(self) -> Stakes:
        """The first seat has the button."""
        return self._stakes(1, (self.stack,) * self.players, min(2, self.players - 1))

    def next_stakes(self, last: Stakes, number: int, stacks: tuple[int, ...]) -> Stakes:
        """The big blind moves on by one player, so that nobody misses it or pays it twice."""
        big = last.blinds.index(last.big_blind)
        return self._stakes(number, stacks, seats_after(big, stacks)[0])

    def _stakes(self, number: int, stacks: tuple[int, ...], big: int) -> Stakes:
        *others, small, _ = seats_after(big, stacks)
        blind, ante = self.blind_and_ante(number)
        owed = {small: blind // 2, big: blind}
        return Stakes(
            button=others[-1] if others else small,
            stacks=stacks,
            blinds=tuple(owed.get(seat, 0) for seat in range(self.players)),
            antes=tuple(ante if stack else 0 for stack in stacks),
            big_blind=blind,
        )
