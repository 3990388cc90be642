"""The options and helpers that several commands share."""
