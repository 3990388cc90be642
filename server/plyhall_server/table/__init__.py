"""One game in progress, with no I/O: `decide` turns a command into events, `Table` applies them.

Times here are table time: seconds on a clock that is paused whenever no player's clock should run,
as during a commit or while the server is down.
"""
