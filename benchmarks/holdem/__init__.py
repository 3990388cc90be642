"""The targets of the hold'em AI."""
