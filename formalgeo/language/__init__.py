"""Terms, statements and problems, and the readers that make them from text."""
