"""The proof that a teacher would give, for a verdict that has a checked proof already."""
