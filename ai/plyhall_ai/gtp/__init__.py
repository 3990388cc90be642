"""Our engine as a Go Text Protocol engine, for any Go GUI or match runner."""
