"""Play with hidden information: an equilibrium by CFR+, or a best response to an opponent model."""
