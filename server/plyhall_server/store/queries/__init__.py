"""The SQL queries, one module for each subject."""
