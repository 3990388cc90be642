"""The interface that decides when the tree search passes, accepts a score or resigns."""

from plyhall_protocol.jobs.job import SearchResult


class PassResignPolicy:
    """The default policy, which does none of these, since most games end by themselves."""

    def ending_moves(self, moves: list[str]) -> list[str]:
        """The moves that would bring a won game to its end. One is made if it keeps the win."""
        return []

    def moves_to_search(self, moves: list[str]) -> list[str]:
        """The moves worth searching, of which there is at least one."""
        return moves

    def maybe_resign(self, result: SearchResult, moves: list[str]) -> SearchResult:
        """The search's result, changed to a pass or a resignation if the game is lost."""
        return result
