"""The predicates, quantities and rules of plane geometry, read from the files in `rules/`."""
