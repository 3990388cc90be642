"""Publishes public play for scoreboards. It says only what `sight` lets a spectator know."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from plyhall_protocol.client.replies import Update
from plyhall_protocol.types import TableSummary
from plyhall_server.table.player_view import Viewpoint

Send: TypeAlias = Callable[[str, bytes], None]

# A player may be reading too, so the AI's opinion of a game is kept back until it is over.
FEED_READER = Viewpoint(seat=None, view=False, is_player=True)


@dataclass(frozen=True)
class Feed:
    """Neither way of sending may wait for the broker."""

    send: Send
    send_surely: Send

    def publish(self, update: Update, plies: int) -> None:
        """`update` is `FEED_READER`'s, and has its `info`."""
        assert update.info is not None
        game = _topic_level(update.info.game)
        self.send(f"tables/{game}/{update.table}", msgspec.json.encode(update))
        if update.result:
            summary = TableSummary(update.info, update.status, plies, result=update.result)
            self.send_surely(f"results/{game}", msgspec.json.encode(summary))


def _topic_level(game_spec: str) -> str:
    """The game's name without its options, and without the characters that topics reserve."""
    return re.sub(r"[^\w.-]", "_", game_spec.partition(":")[0])
