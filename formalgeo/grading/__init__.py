"""Marks put to use: a page and a table for a teacher, and a reward for a trainer."""
