"""A solution hypertree as the network reads it: sentences, edges, structure and incidence."""
