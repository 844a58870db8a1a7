"""Sentences with formulas in plain Unicode, set as mathematics in HTML, LaTeX and Markdown."""
