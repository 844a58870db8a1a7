"""Marking a whole written solution. Figures that meet the givens judge it, and the checker confirms what it can."""
