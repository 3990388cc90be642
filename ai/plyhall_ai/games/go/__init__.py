"""The Go AI: priors, rollouts, ladders, and when to pass or resign."""
