"""Accounts: signing in, names, passwords, and the sanctions that organisers impose."""
