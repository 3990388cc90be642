"""The speed of the searches, the solvers and the terminal client."""
