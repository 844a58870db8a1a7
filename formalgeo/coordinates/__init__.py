"""Figures with coordinates: measuring, fitting and auditing. Nothing here uses the rules."""
