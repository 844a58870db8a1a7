"""Olympiad problems and their proofs, as a geometer writes and draws them."""
