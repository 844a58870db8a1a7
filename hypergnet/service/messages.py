"""What can be asked, and what comes back. The API's description is made from these."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from formalgeo.explain.documents.handout import Layout
from formalgeo.language import limits

Span = tuple[int, int]
Record = dict[str, Any]
Format = Literal["html", "markdown", "latex", "text", "svg"]
ANSWERED = "The answer is"  # a stage that begins so is reported at once
MOST_CLAIMS = 100


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    timeout: float | None = Field(
        default=None, gt=0, description="Seconds for the search. The server's limit is the most."
    )


class Posed(Request):
    """A problem. It never names a file."""

    text: str = Field(
        default="", description="The problem in words, in olympiad clauses, or as the JSON of a problem file."
    )
    sketch: Record | None = Field(default=None, description="Its figure: `points`, `segments` and `circles`.")
    image: str | None = Field(
        default=None, description="Its figure, or all of it, as a picture: `data:image/png;base64,` and the bytes."
    )
    corrections: list[Record] = Field(default=[], description="Of the picture's labels: `at` as [x, y], and `text`.")
    problem: Record | None = Field(
        default=None, description="The keys of a problem file, in place of `text` or beside it."
    )
    title: str = Field(default="", max_length=200, description="For records and documents.")


class Read(Posed):
    pass


class Solve(Posed):
    layout: Layout | None = Field(default=None, description="With this, the reply has a page too.")


class Document(Posed):
    record: Record = Field(description="What `solve` gave. It is checked again.")
    format: Format = "html"
    layout: Layout = "textbook"


class Hint(Posed):
    count: int | None = Field(default=1, ge=1, description="How many, from the first on. Null for all.")


class Verify(Posed):
    claims: list[Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]] = Field(default=[], max_length=MOST_CLAIMS)
    answer: str | float | None = Field(default=None, description="A final answer, which is judged last.")


class Mark(Posed):
    solution: str
    page: bool = Field(default=False, description="Whether the reply has a page too.")


class Inspect(Posed):
    pass


class Open(Request):
    name: str = Field(max_length=255, description="The file's name, which says its kind. Nothing is read from there.")
    content: Base64Bytes


class Spot(BaseModel):
    box: tuple[float, float, float, float] = Field(description="Left, top, right and bottom, in the picture's pixels.")
    text: str = Field(description="What the label says. A mark has none.")
    meaning: str


class Overlay(BaseModel):
    svg: str
    width: float
    height: float
    spots: list[Spot]
    text: str = Field(description="The problem's words, which may have come from the picture.")


class Reading(BaseModel):
    statement: str = Field(description="The whole problem, as a document states it.")
    reading: list[str] = Field(description="What each phrase was taken to mean.")
    warnings: list[str]
    figures: list[str] = Field(description="In SVG, with nothing of the solution. Empty if none meets the givens.")
    overlay: Overlay | None = Field(default=None, description="How its picture was read.")


class Solution(BaseModel):
    record: Record = Field(description="The result record, as `solve --json` writes it.")
    text: str = Field(description="The statement, the reading, the proof and the verdict.")
    html: str | None = None


class Written(BaseModel):
    content: str


class Hints(BaseModel):
    hints: list[str]
    left: int = Field(description="How many more there are.")
    ending: str = Field(description="What to say after the last one, or why there is none.")


class Verdicts(BaseModel):
    verdicts: list[Record] = Field(description="One for each claim and then the answer, as `verify --json` has them.")


class Marked(BaseModel):
    record: Record = Field(description="The marking, as `mark --json` writes it.")
    summary: str
    html: str | None = None


class Weighed(BaseModel):
    words: str
    share: float


class Insight(BaseModel):
    attention: list[Weighed] = Field(description="The statements that the goal attends to most.")
    proposed: Literal["theorems", "points"]
    proposals: list[Weighed] = Field(description="Next theorems that apply, or auxiliary points; likeliest first.")
    picture: str | None = Field(description="In SVG: the attention, or the points, on the figure.")


class Opened(BaseModel):
    problems: list[Posed]
    faults: list[str] = Field(description="Why any entry of the file was left out.")


class Failure(BaseModel):
    message: str
    span: Span | None = Field(default=None, description="Of the refused phrase in `text`, as Python string offsets.")
    focus: Span | None = Field(default=None, description="Of the words in it where reading stopped.")
    wording: str | None = Field(default=None, description="A like problem in a wording that works.")
    overlay: Overlay | None = Field(default=None, description="From `read`, if it is the words that were refused.")


class Progress(BaseModel):
    stage: str
    seconds: float
    limit: float
