"""Monte Carlo tree search with RAVE, priors and proven results (MCTS-Solver)."""
