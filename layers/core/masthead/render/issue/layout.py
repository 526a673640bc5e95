"""From a record to the issue's view. The only model text that it takes is the reviewed draft's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from masthead.domain.debate.disputes import STANCES, Contest
from masthead.domain.issue import draft
from masthead.domain.record.phrases import CLOSINGS
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.issue.spans import cited, spans
from masthead.render.issue.view import Issue, Link, Paragraph, Piece, Section
from masthead.render.text import day, listed, one_line, web_address

HEADINGS = {
    "deep_dive": "Deep dives",
    "reading_stack": "The reading stack",
    "findings": "What each member found",
    "split": "Where the panel split",
}
LABELS = {
    "objection": "The strongest objection",
    "happened": "What happened",
    "matters": "Why it matters",
    "do": "What to do",
    "caveat": "Caveat",
    "affirm": "For",
    "deny": "Against",
}
_CLAIMS = ("thesis", "objection", "affirm", "deny")


def lay_out(record: Record) -> Issue:
    sections = record.draft.sections
    body = [s for s in sections if s.kind not in ("subject", "thesis") and (s.paragraphs or s.kind != "own")]
    thesis = [paragraph for section in sections if section.kind == "thesis" for paragraph in section.paragraphs]
    return Issue(
        name=one_line(record.run.panel.name),
        date=day(record.run.date),
        subject=_plain(record.draft.part("subject")) or _plain_subject(record),
        preview=_plain(record.draft.part("preview")),
        intro=_intro(record),
        thesis=_paragraphs(thesis, record),
        no_conclusion="" if record.draft.thesis else one_line(record.draft.no_conclusion or "There is no thesis."),
        sections=tuple(_sections(body, record)),
        notes=tuple(_notes(record)),
    )


def _sections(body: Sequence[draft.Section], record: Record) -> Iterator[Section]:
    for (kind, title), group in groupby(body, key=lambda s: (s.kind, s.title if s.kind in ("column", "own") else "")):
        pieces = (_dispute(s, record) if kind == "split" else _story(s, record) for s in group)
        yield Section(kind, one_line(title) or HEADINGS.get(kind, "Column"), tuple(pieces))


def _story(section: draft.Section, record: Record) -> Piece:
    if section.kind == "findings" or not section.articles:
        title = section.title if section.kind == "findings" else ""
        return Piece(one_line(title), paragraphs=_paragraphs(section.paragraphs, record))
    source = record.sources[section.articles[0]]
    sources = cited((sentence for paragraph in section.paragraphs for sentence in _sourced(paragraph, record)), record)
    byline = [source.publisher, day(source.published, year=False) if source.published else ""]
    byline += ["single source"] * _one_publisher([source.id, *sources], record)
    return Piece(
        title=one_line(source.title) or "Untitled",
        url=web_address(source.url),
        byline=one_line(" · ".join(filter(None, byline))),
        # Where every fact is from the story itself, its linked headline is their source.
        paragraphs=_paragraphs(section.paragraphs, record, links=set(sources) != {source.id}),
    )


def _dispute(section: draft.Section, record: Record) -> Piece:
    stated = [s for p in section.paragraphs if p.part == "proposition" for s in p.sentences]
    stories = [record.sources[article] for article in dict.fromkeys((*section.articles, *cited(stated, record)))]
    contest = None if section.contest is None else record.challenge.contests[section.contest]
    title = _plain(stated) or "A dispute"
    links = tuple(Link(one_line(story.title) or "Untitled", web_address(story.url)) for story in stories)
    names_its_story = len(links) == 1 and f"“{links[0].text}”" in title
    return Piece(
        title=title,
        url=links[0].url if names_its_story else "",
        paragraphs=_paragraphs([p for p in section.paragraphs if p.part != "proposition"], record),
        proposition=Paragraph("proposition", spans(stated, record, linked=())) if stated else None,
        stories=() if names_its_story else links,
        outcome=contest.outcome.capitalize() if contest else "",
        account=account(contest, record) if contest else "",
    )


def account(contest: Contest, record: Record) -> str:
    """How a dispute ended, in code's words."""
    assigned = contest.dispute.origin == "assigned"
    if contest.outcome == "unresolved" and not assigned:
        return "Both sides stood on evidence, and no vote settles it."
    affirm, deny = (_name(contest.dispute.side(stance).member, record) for stance in STANCES)
    return (
        f"{affirm} argued for, and {CLOSINGS[contest.affirm.exit]}. "
        f"{deny} {'was assigned to argue' if assigned else 'argued'} against, and {CLOSINGS[contest.deny.exit]}."
    )


def _paragraphs(paragraphs: Sequence[draft.Paragraph], record: Record, *, links: bool = True) -> tuple[Paragraph, ...]:
    laid, previous = [], None
    for paragraph in filter(lambda p: p.sentences, paragraphs):
        label = "Objection" if paragraph.part == "objection" and record.run.view else LABELS.get(paragraph.part, "")
        if label and paragraph.member:
            label += f" ({_name(paragraph.member, record)})"
        linked = _sourced(paragraph, record) if links else []
        laid.append(
            Paragraph(
                part=paragraph.part,
                spans=spans(paragraph.sentences, record, linked=linked),
                label="" if label == previous else label,
                single_source=paragraph.part in _CLAIMS and _one_publisher(cited(linked, record), record),
            )
        )
        previous = label
    return tuple(laid)


def _sourced(paragraph: draft.Paragraph, record: Record) -> list[draft.Sentence]:
    """The sentences whose sources are shown: facts, and a claim that rests on more than the facts beside it."""
    facts = [sentence for sentence in paragraph.sentences if sentence.kind == "fact"]
    shown = set(cited(facts, record))
    is_claim = paragraph.part in _CLAIMS or paragraph.member is not None
    return [s for s in paragraph.sentences if s in facts or (is_claim and set(cited([s], record)) - shown)]


def _intro(record: Record) -> str:
    if not record.run.models.provisional:
        return ""
    what = "A reading list" if record.run.kind == "week" else "Passages"
    return (
        f"{what} in the sources’ own words. No language model took part: "
        "everything in quotation marks was chosen by keyword and copied exactly."
    )


def _notes(record: Record) -> Iterator[str]:
    run, pool = record.run, len(record.sources)
    read = counted(pool, "story", "stories") if run.kind == "week" else counted(pool, "document")
    drawn = f", drawn from {counted(run.feeds, 'feed')}" if run.feeds else ""
    members = "sets of keywords" if run.models.provisional else "AI personas"
    names = listed(_name(member.id, record) for member in run.panel.judges)
    yield f"The panel weighed {read}{drawn}. Its members are {members}: {names}."
    missed = Counter(absence.member for absence in record.absences)
    for member in run.panel.judges:
        if missed[member.id] and run.kind == "ask":
            yield f"{_name(member.id, record)} was absent, and gave no answer."
        elif missed[member.id] >= pool:
            yield f"{_name(member.id, record)} was absent, and gave no verdicts."
        elif missed[member.id]:
            yield f"{_name(member.id, record)} was absent for {missed[member.id]:,} of the {read}."
    yield "“Single source” marks what rests on one " + ("publisher’s word." if run.kind == "week" else "document.")


def _plain_subject(record: Record) -> str:
    stories = (s.articles[0] for s in record.draft.sections if s.kind in ("deep_dive", "reading_stack") and s.articles)
    lead = next(stories, None)
    return one_line(f"{record.run.panel.name}: {record.sources[lead].title if lead else day(record.run.date)}")


def _plain(sentences: Iterable[draft.Sentence]) -> str:
    return one_line(" ".join(f"“{s.text}”" if s.author == "source" else s.text for s in sentences))


def _one_publisher(articles: Iterable[str], record: Record) -> bool:
    return len({record.sources[article].publisher for article in articles}) == 1


def _name(member: str, record: Record) -> str:
    return one_line(record.run.panel.member(member).name)
