"""What every writer starts from."""

import re

from ..terminal import printable
from .reading import read
from .source import plain
from .tree import Formula

TIED = re.compile(r"(?<=[0-9],) (?=[0-9]+\))|(?:(?<=step)|(?<=steps)) (?=[0-9])")  # blanks where no line should end


def parts_of(sentence: str) -> list[str | Formula]:
    return read(printable(plain(" ".join(sentence.split()))))
