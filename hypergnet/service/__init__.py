"""Read, solve, verify, mark, hint and draw, once for the web app and the assistants' server."""
