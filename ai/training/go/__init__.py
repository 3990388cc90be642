"""Trains the Go network on positions that KataGo has labelled."""
