"""A solution as sentences, with what each of them says."""

from collections.abc import Collection
from typing import NamedTuple

from ....language import limits
from ....language.deadline import check_time
from ....language.errors import LimitError
from .chains import chains_in
from .markup import ASIDE, Plain, without_markup
from .sentences import Sentence, sentences_of
from .syntax import ROUGHLY, Chain
from .tokens import words_of
from .wordings import namings_in, wordings_in


class Solution(NamedTuple):
    text: str
    plain: Plain
    sentences: list[Sentence]


def read_solution(text: str, points: Collection[str] = ()) -> Solution:
    """`points` are those that the problem names. Raises LimitError for a solution that is too long."""
    if len(text) > limits.SOLUTION_CHARACTERS:
        raise LimitError(f"the solution is longer than the limit of {limits.SOLUTION_CHARACTERS:,} characters")
    plain = without_markup(text)
    sentences, known, count = list(sentences_of(words_of(plain, points))), set(points), 0
    before: Chain | None = None
    for sentence in sentences:
        check_time()
        chains = list(chains_in(sentence, before))
        wordings = list(wordings_in(sentence, known))
        sentence.said = sorted((*wordings, *namings_in(sentence), *chains), key=lambda said: said.span[0])
        known.update(point for wording in wordings for point in wording.points if _introduces(sentence))
        gap = next((word.start for word in sentence.words[1:] if word.kind == ASIDE and not word.zone), len(text))
        own = [chain for chain in chains if chain.span[0] < gap and {*chain.signs} <= {"=", ROUGHLY}]
        before = own[-1] if own and _ends_with(sentence, own[-1]) else None
        if (count := count + len(sentence.said)) > limits.CLAIMS:
            raise LimitError(f"the solution has more than the limit of {limits.CLAIMS:,} claims")
    return Solution(text, plain, sentences)


def _introduces(sentence: Sentence) -> bool:
    return any(len(word.points) == 1 for word in sentence.words)


def _ends_with(sentence: Sentence, chain: Chain) -> bool:
    """Whether only a reason, or nothing, comes after it."""
    rest = [word for word in sentence.words[:-1] if word.start >= chain.span[1]]
    return not rest or rest[0].kind in ("(", ".", ",", ASIDE)
