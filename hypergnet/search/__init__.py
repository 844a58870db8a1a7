"""Searches that a policy guides. They know nothing of torch."""
