"""A problem made sense of: its figure built, and its givens and goal found in that figure."""
