"""Proofs for people: ordinary notation, numbered sentences, drawings and pages."""
