"""Datasets: their splits, and scoring. This is the only package that reads an answer key."""
