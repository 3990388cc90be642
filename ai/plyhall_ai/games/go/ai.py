"""The Go AI: a network with PUCT at full strength, and otherwise playouts."""

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.games.go.network_player import NetworkPlayer
from plyhall_ai.games.go.pass_resign import GoPassResignPolicy
from plyhall_ai.games.go.rollout_policy import GoRolloutPolicy
from plyhall_games.builtin.go.game import Go
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import FULL_STRENGTH

MIN_NETWORK_SIZE = 9  # On a smaller board, the network has not been shown to beat the playouts.


class GoAI(GameAI[Go]):
    bench_positions = (BenchPosition(7), BenchPosition(7, "E5 C4 G4 E3 C6 D5"))

    def own_search(self, context: SearchContext) -> SearchResult | None:
        """The levels and the rating scale were measured with playouts, so they keep them."""
        is_limited = context.job.level < FULL_STRENGTH or context.is_on_rating_scale
        if is_limited or self.game.size < MIN_NETWORK_SIZE:
            return None
        return NetworkPlayer(self.game, context).choose_move()

    def rollout_policy(self, context: SearchContext) -> GoRolloutPolicy:
        assert isinstance(context.state, bytes)
        return GoRolloutPolicy(self.game.position(context.state), context.job.seed)

    def pass_resign_policy(self, context: SearchContext) -> GoPassResignPolicy:
        assert isinstance(context.state, bytes)
        return GoPassResignPolicy(self.game, context.state, context.job)
