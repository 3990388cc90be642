"""One game in progress, with no I/O: `decide` turns a command into events, `Table` applies them.

Times here are table time: seconds on a stopwatch that the host stops whenever no clock should
run, as during a commit or while the server is down.
"""
