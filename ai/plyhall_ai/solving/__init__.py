"""Solves small games whole: backward induction, equilibria and best responses."""
