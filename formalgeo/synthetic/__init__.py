"""A problem in words as relations between its points: all that its proof by the closure trusts, beside the checker."""
