"""An olympiad problem to its verdict."""
