"""The exact checker. It shares the parser, the figure and the rules with the engine, and none of its algebra."""
