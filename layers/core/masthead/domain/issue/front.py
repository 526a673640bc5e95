"""The front of an issue: its thesis, the opening and the strongest objection, and how the lead piece follows on.

Written apart, the front and the lead make one argument twice. So the lead's writer gives the opening its last wording,
and answers the objection at the end of the piece, where the reader has met the evidence.
"""

from collections.abc import Iterable

from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.evidence.prose import Paragraph, Part
from masthead.domain.issue.draft import Section
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.issue.sections import opinion


def thesis_section(result: ThesisRound, sources: Iterable[str]) -> Section:
    """The strongest objection prints beside the thesis, never inside it."""
    paragraphs: tuple[Paragraph, ...] = ()
    if result.thesis:
        thesis = opinion("thesis", result.thesis.text, citations=result.thesis.citations)
        paragraphs = (*thesis, *result.thesis.opening, *objection(result))
    return Section(kind="thesis", articles=tuple(sources), paragraphs=paragraphs)


def objection(result: ThesisRound) -> tuple[Paragraph, ...]:
    return opinion("objection", result.objection.point, result.objection.member) if result.objection else ()


def handed_over(front: Section, lead: PlannedPiece) -> list[Part]:
    """The parts that the lead's writer takes over, if it is a deep dive on a story that the thesis rests on.

    What the curator has read stays as it is.
    """
    cited = {citation.article for sentence in front.part("thesis") for citation in sentence.citations}
    if lead.kind != "deep_dive" or cited.isdisjoint(lead.articles):
        return []
    parts: list[Part] = [] if front.settled else ["opening"]
    if any(not sentence.untouchable for sentence in front.part("objection")):
        parts.append("objection")
    return parts


def joined(front: Section, lead: Section) -> tuple[Section, Section]:
    """The opening that the lead's writer gave goes under the thesis. A part that they left out stays as it was."""
    opening = [paragraph for paragraph in lead.paragraphs if paragraph.part == "opening"]
    rewritten = {paragraph.part for paragraph in lead.paragraphs} & {"opening", "objection"}
    kept = [paragraph for paragraph in front.paragraphs if paragraph.is_fixed or paragraph.part not in rewritten]
    if not opening:
        return front.with_paragraphs(kept), lead
    thesis, *rest = kept
    return (
        Section(kind="thesis", articles=lead.articles, paragraphs=(thesis, *opening, *rest)),
        lead.with_paragraphs(paragraph for paragraph in lead.paragraphs if paragraph.part != "opening"),
    )
