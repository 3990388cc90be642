"""The search algorithms. They know no particular game: each is given an evaluator or policy."""
