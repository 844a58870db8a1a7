"""Written solutions: markup to tokens, tokens to sentences, and sentences to what they claim."""
