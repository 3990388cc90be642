"""The Go AI: Monte Carlo tree search with priors and tactical rollouts."""

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.games.go.pass_resign import GoManners
from plyhall_ai.games.go.rollout_policy import GoGuide
from plyhall_games.builtin.go.game import Go


class GoAI(GameAI[Go]):
    """Monte Carlo tree search with priors and tactical rollouts."""

    bench_positions = (
        BenchPosition(9),
        BenchPosition(9, "E5 C4 G4 E3 C6 D5"),
    )

    def rollout_policy(self, task: SearchContext) -> GoGuide:
        assert isinstance(task.state, bytes)
        return GoGuide(self.game.position(task.state), task.job.seed)

    def pass_resign_policy(self, task: SearchContext) -> GoManners:
        assert isinstance(task.state, bytes)
        return GoManners(self.game, task.state, task.job)
