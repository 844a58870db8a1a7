"""The comparisons behind `hypergnet ablate`."""
