"""The AI: searches, evaluators, solvers and workers. Internal: programs import `plyhall`.

A job goes to `engine`, which picks one of the `players`. That runs an algorithm of `search` with
a game's evaluator from `games`.
"""
