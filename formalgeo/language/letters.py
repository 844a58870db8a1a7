"""Letters and digits that only look different."""

import re
from unicodedata import normalize

# Full-width forms, and the slanted or bold ones that a word processor's formulas are copied in.
_STYLED = re.compile("[\uff01-\uff5e\u210e\U0001d400-\U0001d7ff]")


def unstyled(text: str) -> str:
    """One character for each, so that places in the text stay as they are."""
    return _STYLED.sub(lambda found: normalize("NFKC", found[0]), text)
