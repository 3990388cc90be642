"""The engine behind the standard protocols of chess (UCI) and Go (GTP)."""
