"""From a record to the issue's view. The only model text that it takes is the reviewed draft's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from masthead.domain.debate.disputes import STANCES, Contest
from masthead.domain.evidence import prose
from masthead.domain.issue import draft
from masthead.domain.record.phrases import ending, side_name, step_part_name
from masthead.domain.record.record import Record
from masthead.render.issue.colophon import caution, notes
from masthead.render.issue.spans import cited, spans
from masthead.render.issue.view import Credit, Issue, Paragraph, Piece, Section
from masthead.render.text import day, one_line, web_address

_CLAIMS = ("thesis", "objection", "affirm", "deny")


def lay_out(record: Record) -> Issue:
    sections = record.draft.sections
    body = [s for s in sections if s.kind not in ("subject", "thesis") and (s.paragraphs or s.kind != "own")]
    front = [paragraph for section in sections if section.kind == "thesis" for paragraph in section.paragraphs]
    laid = tuple(_sections(body, record))
    titles = [piece.title for section in laid if section.kind != "split" for piece in section.pieces if piece.title]
    has_opening = bool(record.draft.thesis and record.draft.part("opening"))
    credited = {article for section in body for article in section.articles}
    return Issue(
        name=one_line(record.run.panel.name),
        date=day(record.run.date),
        subject=_plain(record.draft.part("subject")) or _plain_subject(titles, record),
        preview=_plain(record.draft.part("preview")) or _plain_preview(titles, record),
        intro="" if record.run.panel.issue.intro else caution(record),
        thesis=_prose(front, credited, record) if has_opening else _claims(front, record),
        headline=_plain(record.draft.part("thesis")) if has_opening else "",
        text=record.run.panel.issue,
        no_conclusion=one_line(record.draft.no_conclusion or "There is no thesis.") if record.lacks_a_thesis else "",
        sections=laid,
        notes=tuple(notes(record)),
    )


def _sections(body: Sequence[draft.Section], record: Record) -> Iterator[Section]:
    for (kind, title), group in groupby(body, key=lambda section: (section.kind, _heading(section))):
        yield Section(kind, title, tuple(_piece(section, record) for section in group))


def _heading(section: draft.Section) -> str:
    """In format 1, only a column has a title of its own."""
    match section.kind:
        case "findings":
            return "What each member found"
        case "next_step":
            return "Next steps"
        case "split":
            return "Where the panel split"
        case "deep_dive":
            usual = "Deep dives"
        case "reading_stack":
            usual = "The reading stack"
        case _:
            usual = "Column"
    return one_line(section.title) or usual


def _piece(section: draft.Section, record: Record) -> Piece:
    if section.kind == "split":
        return _dispute(section, record)
    if section.is_story and section.articles:
        return _story(section, record)
    title = section.title if section.kind == "findings" else ""
    return Piece(one_line(title), paragraphs=_claims(section.paragraphs, record))


def _story(section: draft.Section, record: Record) -> Piece:
    credits = _credits(section.articles, record)
    headline = section.part("headline")
    remark = _remark(section, record)
    is_a_link = len(credits) == 1 and not remark and (section.kind == "reading_stack" or not headline)
    body = [paragraph for paragraph in section.paragraphs if paragraph.part != "headline"]
    paragraphs = _prose(body, set(section.articles), record)
    return Piece(
        title=_plain(headline) or credits[0].text,
        url=credits[0].url,
        byline=credits[0].publisher,
        paragraphs=tuple(map(_unsettled, paragraphs)) if _is_unresolved(section, record) else paragraphs,
        headline=Paragraph("headline", spans(headline, record, linked=())) if headline else None,
        stories=() if is_a_link else credits,
        remark=remark,
    )


def _credits(articles: Sequence[str], record: Record) -> tuple[Credit, ...]:
    """The main story and those that stand with it come first, against any of another publisher that contradict it."""
    thread = record.threads.with_story(articles[0])
    opposed = {strand.article for strand in thread.strands if strand.role == "contradicts"} if thread else set()
    main, *others = (record.sources[article] for article in articles)
    rivals = [s for s in others if (s.id in opposed) != (main.id in opposed) and s.publisher != main.publisher]
    allies = [source for source in others if source not in rivals]
    return tuple(
        Credit(
            text=one_line(source.title) or "Untitled",
            url=web_address(source.url),
            publisher=one_line(source.publisher),
            joined_by="" if source is main else "against" if source in rivals[:1] else "and",
        )
        for source in (main, *allies, *rivals)
    )


def _remark(section: draft.Section, record: Record) -> str:
    """An unresolved dispute is marked here only if its piece has no paragraph for the other side."""
    has_other_side = section.part("open") or section.part("objection")
    return "still an open question" if _is_unresolved(section, record) and not has_other_side else ""


def _is_unresolved(section: draft.Section, record: Record) -> bool:
    return section.contest is not None and record.challenge.contests[section.contest].is_open


def _unsettled(paragraph: Paragraph) -> Paragraph:
    """In the lead, the objection speaks for the other side of its dispute."""
    is_the_objection = paragraph.part == "objection" and paragraph.label
    return replace(paragraph, label=_label("open")) if is_the_objection else paragraph


def _dispute(section: draft.Section, record: Record) -> Piece:
    stated = section.part("proposition")
    contest = None if section.contest is None else record.challenge.contests[section.contest]
    title = _plain(stated) or "A dispute"
    argued_from = [article for article in section.articles if article in cited(section.sentences, record)]
    articles = list(dict.fromkeys((*(argued_from or section.articles), *cited(stated, record))))
    credits = _credits(articles, record) if articles else ()
    names_its_story = len(credits) == 1 and f"“{credits[0].text}”" in title
    sides = [paragraph for paragraph in section.paragraphs if paragraph.part != "proposition"]
    return Piece(
        title=title,
        url=credits[0].url if names_its_story else "",
        paragraphs=_prose(sides, set(articles), record) if record.run.has_opening else _claims(sides, record),
        proposition=Paragraph("proposition", spans(stated, record, linked=())) if stated else None,
        stories=() if names_its_story else credits,
        outcome=contest.outcome.capitalize() if contest else "",
        account=account(contest, record) if contest else "",
    )


def account(contest: Contest, record: Record) -> str:
    """How a dispute ended, in code's words."""
    assigned = contest.dispute.origin == "assigned"
    if contest.outcome == "unresolved" and not assigned:
        return "The panel that read the sources argued both sides, and could not settle it."
    affirm, deny = (_name(contest.dispute.side(stance).member, record) for stance in STANCES)
    return (
        f"{affirm} argued for, and {ending(contest.affirm.exit)}. "
        f"{deny} {'was assigned to argue' if assigned else 'argued'} against, and {ending(contest.deny.exit)}."
    )


def _prose(paragraphs: Sequence[prose.Paragraph], credited: set[str], record: Record) -> tuple[Paragraph, ...]:
    """For subscribers. A fact has a link only if the `credited` stories would not lead a reader to its source."""
    named = {record.sources[article].publisher for article in credited}

    def needs_a_link(sentence: prose.Sentence) -> bool:
        is_unattributed = sentence.author == "source" and len(credited) > 1
        articles = cited([sentence], record)
        has_another_publisher = any(record.sources[article].publisher not in named for article in articles)
        return sentence.kind == "fact" and (is_unattributed or has_another_publisher or credited.isdisjoint(articles))

    return tuple(
        Paragraph(
            paragraph.part,
            spans(paragraph.sentences, record, linked=list(filter(needs_a_link, paragraph.sentences))),
            label,
        )
        for paragraph, label in _labelled(paragraphs, record)
    )


def _claims(paragraphs: Sequence[prose.Paragraph], record: Record) -> tuple[Paragraph, ...]:
    """For a report, where each claim shows who makes it and what it rests on."""
    laid = []
    for paragraph, label in _labelled(paragraphs, record):
        linked = _sourced(paragraph, record)
        is_named = label and paragraph.member and not record.run.has_opening
        laid.append(
            Paragraph(
                part=paragraph.part,
                spans=spans(paragraph.sentences, record, linked=linked),
                label=f"{label} ({_name(paragraph.member or '', record)})" if is_named else label,
                single_source=paragraph.part in _CLAIMS and _one_publisher(cited(linked, record), record),
            )
        )
    return tuple(laid)


def _labelled(paragraphs: Sequence[prose.Paragraph], record: Record) -> Iterator[tuple[prose.Paragraph, str]]:
    """Paragraphs of one part, one after another, share the first one's label."""
    for part, group in groupby((p for p in paragraphs if p.sentences), key=lambda paragraph: paragraph.part):
        first, *rest = group
        yield first, "Objection" if part == "objection" and record.run.view else _label(part)
        yield from ((paragraph, "") for paragraph in rest)


def _label(part: prose.Part) -> str:
    match part:
        case "objection":
            return "The strongest objection"
        case "happened":
            return "What happened"
        case "matters":
            return "Why it matters"
        case "do":
            return "What to do"
        case "open":
            return "Still open"
        case "caveat":
            return "Caveat"
        case "find_out" | "from_whom" | "doubt":
            return step_part_name(part)
        case "affirm" | "deny":
            return side_name(part)
        case "subject" | "preview" | "thesis" | "opening" | "headline" | "body" | "proposition":
            return ""
    assert_never(part)


def _sourced(paragraph: prose.Paragraph, record: Record) -> list[prose.Sentence]:
    """The sentences whose sources are shown: facts, and a claim that rests on more than the facts beside it."""
    facts = [sentence for sentence in paragraph.sentences if sentence.kind == "fact"]
    shown = set(cited(facts, record))
    is_claim = paragraph.part in (*_CLAIMS, "doubt") or paragraph.member is not None
    return [s for s in paragraph.sentences if s in facts or (is_claim and set(cited([s], record)) - shown)]


def _plain_subject(titles: Sequence[str], record: Record) -> str:
    return one_line(f"{record.run.panel.name}: {titles[0] if titles else day(record.run.date)}")


def _plain_preview(titles: Sequence[str], record: Record) -> str:
    return " · ".join(titles[1:4]) or f"The issue of {day(record.run.date)}."


def _plain(sentences: Iterable[prose.Sentence]) -> str:
    return one_line(prose.as_printed(sentences))


def _one_publisher(articles: Iterable[str], record: Record) -> bool:
    return len({record.sources[article].publisher for article in articles}) == 1


def _name(member: str, record: Record) -> str:
    return one_line(record.run.panel.member(member).name)
