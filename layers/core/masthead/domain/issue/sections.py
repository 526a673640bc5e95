"""The sections of a draft that code assembles from the debate, and the plain way to show a pick."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.debate.disputes import CITATIONS_TO_STAND, STANCES, Contest
from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.issue.draft import Author, Paragraph, Part, Section, Sentence, quotation


def opinion(
    part: Part, text: str, member: str | None = None, citations: tuple[Citation, ...] = (), author: Author = "model"
) -> tuple[Paragraph, ...]:
    """A paragraph of one opinion, or none if there is nothing to say."""
    sentence = Sentence(text=" ".join(text.split()), kind="opinion", citations=citations, author=author)
    return (Paragraph(part=part, member=member, sentences=(sentence,)),) if sentence.text else ()


def thesis_section(result: ThesisRound, sources: Iterable[str]) -> Section:
    """The strongest objection prints beside the thesis, never inside it."""
    paragraphs: tuple[Paragraph, ...] = ()
    if result.thesis:
        paragraphs = opinion("thesis", result.thesis.text, citations=result.thesis.citations)
        if result.objection:
            paragraphs += opinion("objection", result.objection.point, result.objection.member)
    return Section(kind="thesis", articles=tuple(sources), paragraphs=paragraphs)


def split_section(number: int, contest: Contest, evidence: Evidence) -> Section:
    """The proposition, and each standing side's point with its evidence."""
    dispute = contest.dispute
    paragraphs = opinion("proposition", dispute.proposition, author="model" if dispute.framed else "code")
    for stance in STANCES:
        if (closing := contest.closing(stance)).stands:
            point = [Sentence(text=closing.point, kind="opinion", citations=closing.citations)] if closing.point else []
            quoted = [quotation(citation, evidence) for citation in closing.citations[:CITATIONS_TO_STAND]]
            paragraphs += (Paragraph(part=stance, member=dispute.side(stance).member, sentences=(*point, *quoted)),)
    return Section(kind="split", articles=dispute.articles, contest=number, paragraphs=paragraphs)


def standing_objections(article: str, contests: Sequence[Contest]) -> tuple[Paragraph, ...]:
    """A story that runs although its backer withdrew carries the objection that beat it."""
    return tuple(
        paragraph
        for contest in contests
        for lost, won in (STANCES, STANCES[::-1])
        if contest.outcome == "resolved" and contest.closing(won).stands
        if contest.dispute.side(lost).backs == article
        for paragraph in opinion(
            "caveat", contest.closing(won).point, contest.dispute.side(won).member, contest.closing(won).citations
        )
    )


def plain_paragraph(
    article: str, verdicts: Sequence[Verdict], evidence: Evidence, taken: Collection[int] = ()
) -> Paragraph:
    """A story shown by the sentence that the members cited most, or else by its opening."""
    kinds = [block.kind for block in evidence[article].blocks for _ in block.sentences]
    votes = Counter(number for verdict in verdicts for number in verdict.from_article)
    best = min(range(1, len(kinds) + 1), key=lambda n: (n in taken, kinds[n - 1] != "prose", -votes[n], n))
    return Paragraph(sentences=(quotation(Citation(article=article, sentence=best), evidence),))
