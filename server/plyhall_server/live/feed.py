"""The MQTT feed of public games, for scoreboards. It carries only what a spectator may see."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from plyhall_protocol.client.replies import Update
from plyhall_protocol.types import TableSummary
from plyhall_server.table.hidden_information import Viewer

Publish: TypeAlias = Callable[[str, bytes], None]

# A player may be reading too, so the AI's opinion of a game is kept back until it is over.
FEED_READER = Viewer(seat=None, view=False, is_player=True)


@dataclass(frozen=True)
class Feed:
    """Publishes moves at most once, and results at least once. Neither function may block."""

    publish_qos0: Publish
    publish_qos1: Publish

    def publish(self, update: Update, plies: int) -> None:
        """Publishes an update that was built for `FEED_READER` and includes its `info`."""
        assert update.info is not None
        if update.result and not all(seat.taken for seat in update.info.seats):
            return  # Anyone can enter an absent user in a match.
        game = _topic_level(update.info.game)
        self.publish_qos0(f"tables/{game}/{update.table}", msgspec.json.encode(update))
        if update.result:
            summary = TableSummary(update.info, update.status, plies, result=update.result)
            self.publish_qos1(f"results/{game}", msgspec.json.encode(summary))


def _topic_level(game_spec: str) -> str:
    """The game's name without its options, and without the characters that topics reserve."""
    return re.sub(r"[^\w.-]", "_", game_spec.partition(":")[0])
