"""Several results, as one worksheet or as a folder of pages."""

from collections.abc import Iterable

from ..language.errors import InputError
from .documents import latex, markdown, page
from .documents.folder import file_names
from .documents.handout import Handout, Layout
from .presentation import Presentation


class ProblemSet:
    """`html`, `markdown` and `latex` give one worksheet, with the answers and solutions at its end."""

    def __init__(self, problems: Iterable[Presentation], title: str = "Problems") -> None:
        self.problems, self.title = list(problems), title
        if not self.problems or not all(isinstance(problem, Presentation) for problem in self.problems):
            raise InputError("a ProblemSet takes one or more results of formalgeo.present")

    def html(self) -> str:
        return page.whole_page(self.title, self._repr_html_())

    def markdown(self) -> str:
        return markdown.worksheet(self.title, self._handouts("worksheet"))

    def latex(self) -> str:
        return latex.worksheet(self.title, self._handouts("worksheet"))

    def pages(self, layout: Layout = "textbook") -> dict[str, str]:
        """A page for each problem and `index.html`, by the names that their files must have."""
        names = file_names(problem.result.problem for problem in self.problems)
        entries = list(zip(names, self._handouts(layout), strict=True))
        pages = {name: page.document(handout, layout, has_index=True) for name, handout in entries}
        return pages | {page.INDEX: page.index(self.title, entries, layout)}

    def _repr_html_(self) -> str:
        return page.worksheet(self.title, self._handouts("worksheet"))

    def _handouts(self, layout: Layout) -> list[Handout]:
        return [problem.handout(layout) for problem in self.problems]
