"""The Go AI as an engine that speaks the Go Text Protocol."""
