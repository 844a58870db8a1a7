"""A written proof and its figures as a page, as Markdown, as LaTeX and on the terminal."""
