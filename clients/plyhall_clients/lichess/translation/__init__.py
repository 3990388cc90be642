"""Conversions between plyhall's types and Lichess's forms and JSON."""
