"""A panel: its members, its Reviewer and the numbers that its rules use."""

from typing import Annotated, Literal

from pydantic import Field

from masthead.domain.llm.models import Effort, Job
from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK, IssueText, SectionSetting
from masthead.domain.values import Value

Role = Literal["scorer", "contrarian", "moderator", "reviewer"]
Points = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=50)]
Positive = Annotated[int, Field(ge=1, le=50)]

THE_PILLARS = "the pillars"  # in a lens, stands for all their terms


class Member(Value):
    """One persona file. Code branches on the role, never on the id or the name."""

    id: str  # the file's name without .md
    name: str
    role: Role
    reads_as: str
    prior: str
    method: str
    evidence_standard: str
    refuses: str
    anchors: str
    lens: tuple[str, ...]  # the terms that the extractive model reads for
    model: str | None = None


NEUTRAL_MODERATOR = Member(
    id="neutral-moderator",
    name="Moderator",
    role="moderator",
    reads_as="a neutral chair with no view of their own",
    prior="The members' disagreements are the most useful thing that the panel produces.",
    method="Set each position out as its holder would, then write plainly what the sources support.",
    evidence_standard="Every fact rests on a cited sentence.",
    refuses="To take a side, or to split a difference.",
    anchors="A conclusion is ready when a reader could say what would prove it wrong.",
    lens=(),
)


class Pillar(Value):
    name: str
    terms: tuple[str, ...] = ()  # what the extractive model knows it by


class Column(Value):
    """A regular section of the issue, chosen through one member's eyes."""

    key: str
    title: str
    member: str


class Track(Value):
    base: Points
    strong_pick: Points
    recommend: Points
    conditional: Points
    note: Points
    cap: Points


class MarkedTrack(Track):
    base: Points = 60
    strong_pick: Points = 5
    recommend: Points = 3
    conditional: Points = 0
    note: Points = 5
    cap: Points = 100


class FoundTrack(Track):
    base: Points = 15
    strong_pick: Points = 12
    recommend: Points = 8
    conditional: Points = 3
    note: Points = 0
    cap: Points = 70


class Scoring(Value):
    marked: MarkedTrack = Field(default_factory=MarkedTrack)
    found: FoundTrack = Field(default_factory=FoundTrack)
    contested: Points = 10
    contrarian_backs: Points = 20
    contrarian_objects: Points = 10
    seats: Positive = 15
    marked_seats: Count = 5
    lone_seats: Count = 3
    close_reading: Annotated[float, Field(ge=1, le=100)] = 2  # stories that get one, for each seat


class Rules(Value):
    relevance: Annotated[int, Field(ge=1, le=10)] = 5  # the least that reaches pass 2 and the pool
    first_issue_days: Positive = 7
    look_back_days: Positive = 21
    assessment_words: Annotated[int, Field(ge=0, le=500)] = 100
    uncited_cap: Points = 50
    one_citation_cap: Points = 75
    contested_above: Points = 75
    disputes: Count = 3
    thesis_words: Annotated[int, Field(ge=5, le=200)] = 35
    deep_dives: Count = 3
    reading_stack: Count = 5
    curator_picks: Count = 5
    per_theme: Positive = 2
    per_publisher: Positive = 2
    freshness: bool = True

    def for_an_issue_of(self, pieces: int) -> "Rules":
        """A cap that the curator has not set grows to a third of a long issue, which could not be filled otherwise."""
        unset = {"per_theme", "per_publisher"} - self.model_fields_set
        return Rules(**dict(self) | {cap: max(getattr(self, cap), pieces // 3) for cap in unset})


class JobSetting(Value):
    model: str | None = None
    effort: Effort | None = None


class Panel(Value):
    id: str  # the folder's name
    name: str  # the newsletter's, or the report's
    kind: Literal["week", "ask"] = "week"
    audience: str
    question: str  # what the thesis must answer
    policy: tuple[str, ...] = ()  # what may not be printed
    voice: tuple[str, ...] = ()  # samples of the curator's writing
    voice_guide: str = ""  # how they write
    pillars: tuple[Pillar, ...] = ()
    columns: tuple[Column, ...] = ()
    sections: tuple[SectionSetting, ...] = ()  # in place of the usual ones
    issue: IssueText = Field(default_factory=IssueText)
    members: tuple[Member, ...]
    reviewer: Member
    scoring: Scoring = Field(default_factory=Scoring)
    rules: Rules = Field(default_factory=Rules)
    models: dict[Job, JobSetting] = Field(default_factory=dict)

    @property
    def makes_issues(self) -> bool:
        """One that does not is for `ask` alone, and needs no pillars or sections."""
        return self.kind == "week"

    @property
    def layout(self) -> tuple[SectionSetting, ...]:
        """The issue's sections, in order."""
        if self.sections:
            return self.sections
        usual = [
            SectionSetting(key=column.key, title=column.title, style="column", most=1, member=column.member)
            for column in self.columns
        ]
        if most := self.rules.deep_dives:
            usual.insert(0, SectionSetting(key=DEEP_DIVE, title="Deep dives", style="deep_dive", most=most))
        if most := self.rules.reading_stack:
            usual.append(SectionSetting(key=READING_STACK, title="The reading stack", most=most))
        return tuple(usual)

    @property
    def most_pieces(self) -> int:
        """Outside the columns."""
        return sum(section.most for section in self.layout if section.kind != "column")

    @property
    def close_readings(self) -> int:
        return round(self.scoring.close_reading * self.seats)

    @property
    def seats(self) -> int:
        """On the shortlist. An issue of the curator's own sections has a choice for every place in it."""
        return max(self.scoring.seats, sum(section.most for section in self.sections) * 5 // 4)

    def section(self, key: str) -> SectionSetting:
        return {section.key: section for section in self.layout}[key]

    @property
    def judges(self) -> tuple[Member, ...]:
        """The members who give verdicts: the scorers and the contrarian."""
        return tuple(member for member in self.members if member.role != "moderator")

    @property
    def scorers(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.role == "scorer")

    @property
    def contrarian(self) -> Member | None:
        return next((member for member in self.members if member.role == "contrarian"), None)

    @property
    def moderator(self) -> Member:
        return next((member for member in self.members if member.role == "moderator"), NEUTRAL_MODERATOR)

    @property
    def names(self) -> tuple[str, ...]:
        """Names that the panel may use although no source has them."""
        return self.name, *(member.name for member in (*self.members, self.reviewer))

    def lens_of(self, member: Member) -> tuple[str, ...]:
        subjects = (term for pillar in self.pillars for term in pillar.terms)
        return tuple(dict.fromkeys((*member.lens, *subjects))) if THE_PILLARS in member.lens else member.lens

    def member(self, member_id: str) -> Member:
        return {member.id: member for member in (self.moderator, self.reviewer, *self.members)}[member_id]
