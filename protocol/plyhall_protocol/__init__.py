"""Typed messages and their msgpack codec. Internal: the messages are in docs/protocol.md."""
