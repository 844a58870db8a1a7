"""A language model advises, and the solver decides what counts. It needs no torch."""
