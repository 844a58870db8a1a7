"""A proof by coordinates, as a textbook would set it out."""
