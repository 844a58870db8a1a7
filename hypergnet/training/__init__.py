"""Training pairs, and the Lightning modules that learn from them."""
