"""What a model is told about stating a problem."""

from ..service.messages import Failure

INSTRUCTIONS = """\
An exact plane-geometry solver. Every answer has a proof that an independent checker accepted, so use it in place of \
working a figure out yourself, and to check a solution. It reads English by a grammar and takes no pictures. Try the \
user's own words first. If they are refused, restate them as the refusal says, and tell the user that you did."""

TEXT = """\
One plane-geometry problem in English, ending with its question: "Find …" or "Prove that …". LaTeX, units, choices and \
parts are read. Say in words all that a picture shows. Safest is to name the points, with one fact a sentence: \
"In triangle ABC, AB = 6, AC = 9 and BC = 10. The bisector of angle A meets BC at D. Find BD." Olympiad problems may \
also be in AlphaGeometry's clauses. No solids, loci, constructions or curves other than circles."""

SKETCH = """\
Seldom needed: a rough figure, where words do not say on which side or in which order points lie. For example \
{"points": {"A": [3, 7], "B": [0, 0], "C": [10, 0], "D": [5, 0]}, "segments": ["AB", "BDC", "CA", "AD"], \
"circles": []}; a circle is {"centre": "O", "points": "ABC"}. It gives no measure. The text may then use only \
its points."""

SOLVE = """\
Solve a plane-geometry problem: an exact answer with a short checked proof, or the true reason why there is none. \
The status is `solved`, `ambiguous` (the words allow several answers), `contradiction` (the givens are impossible), \
`unsolved` (too little is given, the claim is false, or no proof was found) or `timeout`. An estimate is no proof. \
The checker cannot see a misreading: compare the lines that begin "Read" with the problem."""

VERIFY = """\
Judge single claims about a problem, and a final answer. Each is `proved`, `refuted` (with the true value), \
`not_derivable` (which does not mean false) or `unreadable`. For a whole written solution, use `mark`."""

MARK = """\
Mark a whole written solution, as a pupil or a model wrote it. It finds the first false claim, judges the final \
answer, and says whether the steps support it. A claim that is `unread` is neither an error nor support."""

HINT = """\
Give the first steps of a checked proof without the answer, for tutoring. Ask again with a larger `count` for more."""

DRAW = """\
Draw a problem's figure to scale, with its givens marked and nothing of the solution, and say how the words were \
read. It does not solve the problem, so it is a quick way to test a wording."""

_RESTATING = """\
To restate it: name every point with a capital letter, and give one fact a sentence, such as "D lies on segment BC", \
"AB is parallel to CD" or "Angle ABC = 40°". Turn a story into its points, lengths and angles. Keep every number and \
condition, add none, and do not put in results of your own. End with "Find …" or "Prove that …"."""


def lesson(failure: Failure) -> str:
    like = f'A like problem in a wording that works: "{failure.wording}"\n' if failure.wording else ""
    return f"Refused: {failure.message}.\n{like}{_RESTATING}"
