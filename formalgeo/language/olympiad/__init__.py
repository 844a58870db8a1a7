"""Olympiad problems as data: relations among points, and the constructions that give them."""
