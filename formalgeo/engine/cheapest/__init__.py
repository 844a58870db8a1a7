"""The search for the proof that asks least of a reader, once the verdict is known."""
