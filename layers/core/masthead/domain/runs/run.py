"""The Run: everything that a week's work depends on, frozen before any of it starts."""

import datetime as dt
from typing import Literal, TypedDict, Unpack

from pydantic import AliasChoices, Field

from masthead.domain.articles.article import Classification
from masthead.domain.articles.marks import Mark
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.values import Value
from masthead.domain.voice.rewordings import Rewording

StageName = Literal[
    "evaluate",
    "close_reading",
    "shortlist",
    "threads",
    "takes",
    "framing",
    "challenge",
    "thesis",
    "picks",
    "draft",
    "edit",
    "review",
]
"""The kinds of work whose results a run stores."""

Kind = Literal["week", "ask", "each"]
"""An issue, a question or a ranking. They differ here, in steps/runs/kinds.py, in render and in the state machine."""


class Source(Value):
    """One story in a run's pool, with the curator's mark as it stood at the freeze."""

    id: str
    document: str  # hash
    title: str
    publisher: str
    url: str = ""
    story: str = ""
    copies: tuple[str, ...] = ()  # the ids of its reprints, which count with it as one source
    feeds: tuple[str, ...] = ()
    published: dt.datetime | None = None
    classification: Classification | None = None
    mark: Mark = Field(default_factory=Mark)

    def marked(self, mark: Mark) -> "Source":
        return Source.model_validate(dict(self) | {"mark": mark})

    @property
    def pillar(self) -> str | None:
        return self.classification.pillar if self.classification else None

    @property
    def summary(self) -> str:
        return self.classification.summary if self.classification else ""

    @property
    def breaking(self) -> bool:
        return self.classification is not None and self.classification.urgency == "breaking"

    @property
    def sells(self) -> str:
        return self.classification.sells if self.classification else ""

    def unmarked(self) -> "Source":
        """For a later week, where the curator's mark has had its effect."""
        return self.marked(Mark())


Exit = Literal["backlog", "no_text", "unclassified", "off_topic", "marked_down", "printed", "copy"]
"""Why an article of the week is not in the pool."""


class Departure(Value):
    """An article that was turned away before the panel. Format 1 has only the reason."""

    exit: Exit
    title: str = ""
    publisher: str = ""
    url: str = ""


class Memory(Value):
    """What a run knows of earlier issues."""

    members: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # lines that one member alone is shown
    themes: tuple[str, ...] = ()  # names to carry on using
    theses: tuple[str, ...] = ()  # recent ones, not to be repeated
    tired_themes: tuple[str, ...] = ()  # led one of the last two issues
    tired_stories: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # what each of those was about
    starved_pillars: tuple[str, ...] = ()  # left out of the last three
    edits: tuple[Rewording, ...] = ()  # the curator's, for the writer to learn from


class Directions(Value):
    """What the curator asked of a revision."""

    dropped: tuple[str, ...] = ()  # source ids that may not run
    added: tuple[str, ...] = ()  # source ids that run whatever the caps say
    instruction: str | None = None


class View(Value):
    """The asker's own answer to their question. It outweighs the panel, as the curator's marks do."""

    text: str
    confidence: int | None = None


class EarlierReport(Value):
    """What the asker was last told about the same documents."""

    run: str
    date: dt.date
    question: str
    report: str  # Markdown


class Run(Value):
    id: str
    kind: Kind = "week"
    parent: str | None = None  # the run that this one revises or replays
    date: dt.date
    question: str
    panel: Panel
    models: Models = Field(validation_alias=AliasChoices("cast", "models"), serialization_alias="cast")
    memory: Memory = Field(default_factory=Memory)
    directions: Directions = Field(default_factory=Directions)
    view: View | None = None
    earlier: EarlierReport | None = None
    templates: dict[str, str] = Field(default_factory=dict)  # the curator's own, by file name
    feeds: int = 0  # how many supplied the week's articles

    def revised_as(self, run_id: str, directions: Directions) -> "Run":
        return Run.model_validate(dict(self) | {"id": run_id, "parent": self.id, "directions": directions})

    @property
    def publishers_for_thesis(self) -> int:
        """A week's thesis is proposed on two publishers or more; a question may be put to a single document."""
        return 2 if self.kind == "week" else 1

    @property
    def has_opening(self) -> bool:
        """A week's thesis is a headline with an opening under it; a question's conclusion stands alone."""
        return self.kind == "week"


Status = Literal["running", "failed", "finished"]


class Progress(TypedDict, total=False):
    """What can change in a run's state."""

    status: Status
    attempt: int
    execution: str
    error: str
    stories: tuple[str, ...]
    revised_at: dt.datetime
    decision: Literal["approved", "rejected"]
    decided_at: dt.datetime


class RunState(Value):
    """The part of a run that changes, and the little that later weeks need without opening it."""

    id: str
    kind: Kind = "week"
    panel: str
    date: dt.date
    counter: int = 1  # raised by --fresh
    revision: int = 1
    cutoff: dt.datetime  # the run's "present": what is first seen later belongs to the next issue
    frozen_at: dt.datetime  # by the wall clock, which marks go by
    revised_at: dt.datetime | None = None  # when a revision was asked for
    status: Status = "running"
    attempt: int = 0
    execution: str | None = None  # the ARN of the one execution that may work on it
    error: str = ""
    stories: tuple[str, ...] = ()  # those that the issue printed
    decision: Literal["approved", "rejected"] | None = None
    decided_at: dt.datetime | None = None

    @property
    def is_issue(self) -> bool:
        """Only an issue is revised, approved, announced, searched and remembered."""
        return self.kind == "week"

    @property
    def rank(self) -> tuple[dt.date, int, int]:
        """Later runs sort later."""
        return self.date, self.counter, self.revision

    @property
    def made(self) -> dt.datetime:
        return self.revised_at or self.frozen_at

    @property
    def first_run(self) -> str:
        """The id of the run that this is a revision of, or its own."""
        return run_id(self.panel, self.date, self.counter) if self.revision > 1 else self.id

    @property
    def standing(self) -> Literal["running", "failed", "draft", "approved", "rejected"]:
        return (self.decision or "draft") if self.status == "finished" else self.status

    def decided(self, decision: Literal["approved", "rejected"], at: dt.datetime) -> "RunState":
        return self.progressed(decision=decision, decided_at=at)

    def progressed(self, **progress: Unpack[Progress]) -> "RunState":
        return RunState.model_validate({**dict(self), **progress})


def run_id(panel: str, date: dt.date, counter: int, revision: int = 1) -> str:
    return f"{panel}-{date.isoformat()}-{counter}" + (f"-r{revision}" if revision > 1 else "")


class Default(Value):
    """A choice that code made because the model gave no usable one."""

    stage: StageName
    what: str  # "the picks follow the shortlist's order"
    reason: str
