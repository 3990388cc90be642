"""What the AI knows of checkers: a learnt evaluation, and every ending of four pieces."""
