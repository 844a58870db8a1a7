"""Sentences as Markdown, with formulas between dollar signs as GitHub and Jupyter set them."""

import re

from .latex import formula
from .sentences import parts_of
from .tree import Formula


def markdown(sentence: str) -> str:
    parts = parts_of(sentence)
    words = [part if isinstance(part, str) else "" for part in (*parts, "")]
    written = ""
    for place, part in enumerate(parts):
        if not isinstance(part, Formula):
            written += text(part)
        elif written[-1:] in ("", " ", "(") and not words[place + 1][:1].isalnum():
            written += f"${formula(part.row)}$"
        else:  # there GitHub would show the LaTeX
            written += text(part.source)
    return re.sub(r"^([0-9]*)([-+.)=])(?=\s|[-=]|$)", r"\1\\\2", written)


def text(words: str) -> str:
    """Nothing in them becomes a tag, a link or a formula. Viewers disagree on how to escape $, so it gets a twin."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&]|:(?=//)|(?<=www)\.", r"\\\g<0>", words)
    return escaped.replace("$", "＄").replace("@", "@\u2060")
