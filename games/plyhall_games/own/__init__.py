"""Users' own games: loading them from files, and containing their faults."""
