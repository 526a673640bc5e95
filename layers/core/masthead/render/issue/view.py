"""The issue as a template sees it. Curators' templates use these names, so add to them but never rename."""

from dataclasses import dataclass, field

from masthead.domain.panel.sections import IssueText


@dataclass(frozen=True)
class Link:
    text: str
    url: str = ""  # http or https; empty when there is no such address


@dataclass(frozen=True)
class Credit(Link):
    """One of a piece's stories, by its title."""

    publisher: str = ""
    joined_by: str = ""  # to the story before it: "and", or "against" where one contradicts the other


@dataclass(frozen=True)
class Words:
    """One sentence of the draft."""

    id: str
    text: str


@dataclass(frozen=True)
class Span:
    """A sentence, or a quotation of sentences that follow one another in their source."""

    sentences: tuple[Words, ...]
    quoted: bool = False
    after_gap: bool = False  # a quotation that follows another from elsewhere in the same source
    sources: tuple[Link, ...] = ()  # to print after it; they cover the facts since the last ones printed

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class Paragraph:
    part: str
    spans: tuple[Span, ...]
    label: str = ""  # "What happened", "For (Builder)"
    single_source: bool = False

    @property
    def text(self) -> str:
        return " ".join(f"“{span.text}”" if span.quoted else span.text for span in self.spans)

    @property
    def quoted(self) -> bool:
        return all(span.quoted for span in self.spans)


@dataclass(frozen=True)
class Piece:
    """A piece on one story or several, a dispute or a finding."""

    title: str
    url: str = ""  # its main story's
    byline: str = ""  # the publisher. No date: a feed's may be that of a reposting
    paragraphs: tuple[Paragraph, ...] = ()
    headline: Paragraph | None = None  # the sentences of its title, where that is not its story's own
    stories: tuple[Credit, ...] = ()  # to print under the title, unless the title's own link is all that is needed
    remark: str = ""  # to print after them: "still an open question"
    # Only a dispute has the rest.
    proposition: Paragraph | None = None  # the sentences of its title
    outcome: str = ""  # "Unresolved", "Resolved" or "Dropped"
    account: str = ""  # how it came to that


@dataclass(frozen=True)
class Section:
    kind: str  # deep_dive, column, reading_stack, findings, next_step, split or own
    title: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Email:
    """issue.md as HTML, edited or not. One after another, these are the whole of it."""

    header: str = ""  # the name and the date
    body: str = ""
    about: str = ""  # how the issue was made
    end: str = ""


@dataclass(frozen=True)
class Issue:
    name: str
    date: str
    subject: str
    preview: str = ""
    intro: str = ""  # says so when no language model took part
    thesis: tuple[Paragraph, ...] = ()  # the thesis, its opening, then the objection
    headline: str = ""  # the thesis again, where it has an opening to stand over
    text: IssueText = field(default_factory=IssueText)  # the curator's own Markdown, from panel.toml
    no_conclusion: str = ""  # why there is no thesis
    sections: tuple[Section, ...] = ()
    notes: tuple[str, ...] = ()  # how the issue was made, and who was absent
    email: Email = field(default_factory=Email)  # for issue.html only
    edited: str = ""  # once the curator has edited issue.md: its body as HTML, to print in place of the above
