"""Random olympiad problems whose proofs need auxiliary points."""
