"""What the tree search knows of Go."""
