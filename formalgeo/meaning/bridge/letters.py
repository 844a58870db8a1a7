"""One letter for each name. The engine knows no `A_1`."""

import re

from ...language.description import Description, variables_of
from ...language.errors import InputError
from ...language.ordinary import Ordinary, shown

# No sentence of a proof has these for any other reason, so putting the names back is a matter of replacing them.
_CAPITALS = "ΓΔΘΛΞΣΦΨΩ" + "".join(map(chr, (*range(0x410, 0x430), *range(0x531, 0x557))))
_SMALL = "".join(map(chr, (*range(0x430, 0x450), *range(0x561, 0x587))))
_VARIABLE = re.compile(r"[a-zα-ορ-ω](_[0-9]+)?")


class Letters:
    """A point that the text names by one capital keeps it, and a circle with no name of its own goes by its centre."""

    def __init__(self, description: Description) -> None:
        self.names: dict[str, str] = {}  # each letter that stands for another name
        self._capitals = [letter for letter in _CAPITALS if letter not in "".join(description.points)]
        self.points = {p: p if len(p) == 1 and p.isupper() else self.capital(p) for p in description.points}
        self.circles: dict[str, str] = {}
        for name, centre in description.circles:
            called = Ordinary(description).circle(name)
            self.circles[name] = self.points[centre] if called == centre else self.capital(called)
        variables = variables_of(description)
        small = [letter for letter in _SMALL if letter not in variables]
        self.variables = {name: name if _VARIABLE.fullmatch(name) else self._take(small, name) for name in variables}

    def capital(self, name: str) -> str:
        return self._take(self._capitals, name)

    def of(self, *points: str) -> str:
        return "".join(self.points[point] for point in points)

    def restored(self, text: str) -> str:
        """With the text's own names."""
        for letter, name in self.names.items():
            if name == "π":
                text = re.sub(f"(?<={letter})·(?=[a-z])", "", text)
            elif len(name) > 2 and letter in _SMALL:  # words cannot take a coefficient or a power as a letter does
                text = re.sub(rf"(?<=[\w)½])·?(?={letter})|(?<={letter})(?:·|(?=[\w(√]))(?![²³])", " × ", text)
                text = re.sub(
                    f"{letter}(?=[²³])|(?<=/){letter}|{letter}(?=/)", f"({letter})" if " " in name else letter, text
                )
        return text.translate({ord(letter): shown(name) for letter, name in self.names.items()})

    def _take(self, spare: list[str], name: str) -> str:
        if not spare:
            raise InputError("there are too many names for the rules")
        self.names[spare[0]] = name
        return spare.pop(0)
