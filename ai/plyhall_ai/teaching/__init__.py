"""Simple searches that show what each technique of the real one is worth."""
