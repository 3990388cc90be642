"""How well the review agrees with a stronger judge."""
