"""Plays two-seat, zero-sum games with hidden information, from what one seat has seen."""
