"""What every search shares: its context, its limits, and the score scale."""
