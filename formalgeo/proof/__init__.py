"""Proof steps and the result record."""
