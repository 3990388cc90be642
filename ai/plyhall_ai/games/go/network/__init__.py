"""The policy, value and ownership network, and the search that it guides."""
