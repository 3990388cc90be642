"""What one seat, or a spectator, knows at a table. A bot is sent it as JSON."""

from typing import Any, NamedTuple

from plyhall_games.builtin.holdem.hand import Hand, Play, Stakes


class Observation(NamedTuple):
    """The present hand and the one before. Earlier hands are left to the list of moves."""

    seat: int | None
    cards: tuple[str, ...]
    """The viewer's own, such as `As`."""
    board: tuple[str, ...]
    pot: int
    to_call: int
    """What a call would cost the seat to act."""
    hand_number: int
    """From 1."""
    hands: int
    """How many the game has, or 0 in a sit-and-go."""
    hands_to_next_level: int
    """Until the blinds rise, with this one; or 0 if they never do."""
    chips: tuple[int, ...]
    """After the finished hands: each seat's gain or loss, or in a sit-and-go its stack."""
    out: tuple[int, ...]
    """The seats that have left or lost all their chips, the earliest first."""
    hand: Hand
    last: Hand | None


def hand_from(parsed: Any) -> Hand:
    """A `Hand` again, with its methods, after it has been through JSON."""
    plays = tuple(Play(*play) for play in parsed.plays)
    return Hand(*parsed)._replace(stakes=Stakes(*parsed.stakes), plays=plays)
