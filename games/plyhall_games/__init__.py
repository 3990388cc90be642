"""The rules of every game, with their notation, views and record formats."""
