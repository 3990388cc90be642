"""A tournament as a pure state machine: `decide` turns a command into events, and `apply` them.

Nothing here holds a socket, a task, a timer, a database or a random source.
"""
