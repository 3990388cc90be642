"""What a player does out of custom rather than calculation: when to stop, and when to give up."""

from plyhall_protocol.jobs.job import SearchResult


class PassResignPolicy:
    """Most games end by themselves, and need none."""

    def courtesies(self, moves: list[str]) -> list[str]:
        """The moves that would bring a won game to its end. One is made if it keeps the win."""
        return []

    def choices(self, moves: list[str]) -> list[str]:
        """The moves worth searching: one at least."""
        return moves

    def conclude(self, thought: SearchResult, moves: list[str]) -> SearchResult:
        """May give up a lost game."""
        return thought
