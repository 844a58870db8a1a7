"""The fast search. It works in floating point, and nothing that it finds counts until the checker agrees."""
