"""Theorems and conditions as text, as in formalgeo 0.0.6. See docs/compatibility.md."""

from .compat.notation import inverse_parse_one, inverse_parse_one_theorem, parse_one_theorem, parse_theorem_seqs

__all__ = ["inverse_parse_one", "inverse_parse_one_theorem", "parse_one_theorem", "parse_theorem_seqs"]
