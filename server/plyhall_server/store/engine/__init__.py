"""Opens SQLite or PostgreSQL, and commits writes to it in batches."""
