"""The database: its schema, its one writer, and the queries by subject."""
