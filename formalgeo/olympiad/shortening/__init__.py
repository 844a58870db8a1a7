"""The proof that costs a reader least, of goals that the closure has reached."""
