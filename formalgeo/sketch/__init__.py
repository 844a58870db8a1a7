"""From rough positions to a figure. A sketch gives order and side, and never a measure."""
