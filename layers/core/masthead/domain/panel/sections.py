"""The shape of the curator's issue: its sections, and the text of their own that stands around them."""

from typing import Annotated, Literal, assert_never

from pydantic import Field

from masthead.domain.values import Value

DEEP_DIVE = "deep_dive"
READING_STACK = "reading_stack"

PieceKind = Literal["deep_dive", "column", "reading_stack"]


class SectionSetting(Value):
    title: str
    key: str = ""  # names it in record.json; by default, it is made from the title
    style: Literal["deep_dive", "column", "links"] = "links"
    most: Annotated[int, Field(ge=1, le=50)] = 5  # pieces
    about: str = ""  # what belongs in it
    member: str | None = None  # through whose eyes it is written

    @property
    def kind(self) -> PieceKind:
        return "reading_stack" if self.style == "links" else self.style

    @property
    def words(self) -> range:
        return usual_words(self.kind)


class IssueText(Value):
    """The curator's own Markdown, printed in every issue and never checked as a claim, and the parts that they want."""

    intro: str = ""
    sponsor: str = ""
    footer: str = ""
    thesis: bool = True
    split: bool = True  # "Where the panel split"


def usual_words(kind: PieceKind) -> range:
    """How long a piece may be planned to be."""
    match kind:
        case "deep_dive":
            return range(150, 451)
        case "column":
            return range(70, 161)
        case "reading_stack":
            return range(25, 91)
    assert_never(kind)
