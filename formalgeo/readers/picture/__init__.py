"""A diagram as pixels, read into a sketch and statements. It needs the extra `picture`."""
