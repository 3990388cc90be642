"""The engine, which runs a job with the right algorithm, and the bench and openings on it."""
