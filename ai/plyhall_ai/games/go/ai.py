"""The Go AI: Monte Carlo tree search with priors and tactical rollouts."""

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.games.go.pass_resign import GoPassResignPolicy
from plyhall_ai.games.go.rollout_policy import GoRolloutPolicy
from plyhall_games.builtin.go.game import Go


class GoAI(GameAI[Go]):
    bench_positions = (BenchPosition(9), BenchPosition(9, "E5 C4 G4 E3 C6 D5"))

    def rollout_policy(self, context: SearchContext) -> GoRolloutPolicy:
        assert isinstance(context.state, bytes)
        return GoRolloutPolicy(self.game.position(context.state), context.job.seed)

    def pass_resign_policy(self, context: SearchContext) -> GoPassResignPolicy:
        assert isinstance(context.state, bytes)
        return GoPassResignPolicy(self.game, context.state, context.job)
