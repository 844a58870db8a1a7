"""The closure of an olympiad figure: all that follows by chasing angles, ratios and lengths."""
