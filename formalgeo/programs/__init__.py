"""The solution programs of GNS (Ning et al., 2025), executed exactly."""
