"""A proof by the rules, written as a textbook would."""
