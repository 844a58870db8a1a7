"""Figures: what each kind of problem puts in one, and the placing, marking and lighting that they share."""
