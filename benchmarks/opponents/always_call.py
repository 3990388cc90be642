"""A poker player that never bets and never folds."""

from plyhall import Bot, Turn


class AlwaysCall(Bot):
    def move(self, turn: Turn) -> str:
        return "call" if "call" in turn.legal_moves else "check"
