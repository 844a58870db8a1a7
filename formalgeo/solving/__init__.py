"""From a problem to its verdict: search, case analysis and checking, for one problem or many."""
