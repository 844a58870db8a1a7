"""Random problems with coordinates and checked proofs."""
