"""Solvers for small games that are written out whole as a tree.

`methods` chooses and runs a solver, and `opponents` plays against given strategies.
"""
