"""Training the networks that read diagrams."""
