"""The plan of an issue: its pieces in running order, and why each other shortlisted story is out."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field, model_validator

from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK, PieceKind, SectionSetting, usual_words
from masthead.domain.values import Value

DROPPED = "The curator dropped it."


class PlannedPiece(Value):
    section: str  # its key
    kind: PieceKind
    articles: tuple[str, ...]  # the main story first
    angle: str = ""
    words: int | None = None  # the length that it has earned; by default, the usual one for its kind

    @classmethod
    def of(cls, section: SectionSetting, articles: Iterable[str], angle: str = "") -> "PlannedPiece":
        return cls(section=section.key, kind=section.kind, articles=tuple(articles), angle=angle)

    def about(self, articles: Iterable[str], angle: str = "") -> "PlannedPiece":
        """The same place in the issue, for other stories."""
        return PlannedPiece(section=self.section, kind=self.kind, articles=tuple(articles), angle=angle)

    def narrowed_to(self, articles: Iterable[str]) -> "PlannedPiece":
        """An angle is of no use once a story that it was about has gone."""
        kept = tuple(articles)
        return self if set(kept) == set(self.articles) else self.about(kept)

    @property
    def length(self) -> int:
        usual = usual_words(self.kind)
        return min(max(self.words, usual[0]), usual[-1]) if self.words else round(usual[len(usual) // 2], -1)


@dataclass(frozen=True)
class Pick:
    """One story of a piece."""

    article: str
    section: str
    reason: str


class NoteReply(Value):
    """What the moderator did about one of the curator's notes."""

    article: str
    followed: bool
    reason: str


class Plan(Value):
    pieces: tuple[PlannedPiece, ...] = ()  # lead first
    left_out: dict[str, str] = Field(default_factory=dict)  # every other shortlisted story, and why
    dropped: tuple[str, ...] = ()  # those of them that the curator took out, which do not come back unasked
    notes: tuple[NoteReply, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """Format 1 had one story to a piece. Its subject and preview are in its draft too."""
        if not (isinstance(stored, dict) and "picks" in stored):
            return stored
        kinds = {DEEP_DIVE: "deep_dive", READING_STACK: "reading_stack"}
        pieces = [
            {
                "section": pick["section"],
                "kind": kinds.get(pick["section"], "column"),
                "articles": [pick["article"]],
                "angle": pick["reason"],
            }
            for pick in (*stored["picks"], *stored["columns"])
        ]
        dropped = [article for article, why in stored["left_out"].items() if why == "The curator dropped it."]
        return {"pieces": pieces, "left_out": stored["left_out"], "dropped": dropped, "notes": stored["notes"]}

    @property
    def picks(self) -> tuple[Pick, ...]:
        """A row for each story outside the columns, lead first."""
        return _rows(piece for piece in self.pieces if piece.kind != "column")

    @property
    def columns(self) -> tuple[Pick, ...]:
        return _rows(piece for piece in self.pieces if piece.kind == "column")

    @property
    def printed(self) -> tuple[Pick, ...]:
        return self.picks + self.columns

    @property
    def articles(self) -> list[str]:
        return list(dict.fromkeys(article for piece in self.pieces for article in piece.articles))

    def rearranged(
        self, pieces: Iterable[PlannedPiece], why: Mapping[str, str] | None = None, dropped: Collection[str] = ()
    ) -> "Plan":
        """The plan with other pieces. `why` explains the stories that this leaves out."""
        kept = tuple(piece for piece in pieces if piece.articles)
        printed = {article for piece in kept for article in piece.articles}
        return Plan(
            pieces=kept,
            left_out={a: reason for a, reason in {**self.left_out, **(why or {})}.items() if a not in printed},
            dropped=tuple(a for a in dict.fromkeys((*self.dropped, *dropped)) if a not in printed),
            notes=self.notes,
        )


def _rows(pieces: Iterable[PlannedPiece]) -> tuple[Pick, ...]:
    return tuple(Pick(article, piece.section, piece.angle) for piece in pieces for article in piece.articles)
