"""The commands for signing in, for one's account, about other players, and for organisers."""
