"""What every writer starts from."""

from ..terminal import printable
from .reading import read
from .source import plain
from .tree import Formula


def parts_of(sentence: str) -> list[str | Formula]:
    return read(printable(plain(" ".join(sentence.split()))))
