"""The sections of a draft that code assembles from the debate, and the plain way to show a story."""

from collections import Counter
from collections.abc import Iterable, Sequence

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.debate.disputes import CITATIONS_TO_STAND, STANCES, Contest
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.evidence.prose import Author, Paragraph, Part, Sentence, quotation
from masthead.domain.issue.draft import Section
from masthead.domain.issue.plan import PlannedPiece


def opinion(
    part: Part, text: str, member: str | None = None, citations: tuple[Citation, ...] = (), author: Author = "model"
) -> tuple[Paragraph, ...]:
    """A paragraph of one opinion, or none if there is nothing to say."""
    sentence = Sentence(text=" ".join(text.split()), kind="opinion", citations=citations, author=author)
    return (Paragraph(part=part, member=member, sentences=(sentence,)),) if sentence.text else ()


def teller(contest: Contest, pieces: Iterable[PlannedPiece]) -> PlannedPiece | None:
    """The piece that tells a dispute: the one with most of its stories, and a link only if no longer piece has any."""

    def shared(piece: PlannedPiece) -> int:
        return len(set(piece.articles) & set(contest.dispute.articles))

    return max(filter(shared, pieces), key=lambda piece: (piece.kind != "reading_stack", shared(piece)), default=None)


def split_section(number: int, contest: Contest, evidence: Evidence, quotations: int = CITATIONS_TO_STAND) -> Section:
    """The proposition, and each standing side's point with its evidence."""
    dispute = contest.dispute
    paragraphs = opinion("proposition", dispute.proposition, author="model" if dispute.framed else "code")
    for stance in STANCES:
        if (closing := contest.closing(stance)).stands:
            point = [Sentence(text=closing.point, kind="opinion", citations=closing.citations)] if closing.point else []
            quoted = [quotation(citation, evidence) for citation in closing.citations[:quotations]]
            paragraphs += (Paragraph(part=stance, member=dispute.side(stance).member, sentences=(*point, *quoted)),)
    return Section(kind="split", articles=dispute.articles, contest=number, paragraphs=paragraphs)


def plain_paragraph(article: str, verdicts: Sequence[Verdict], evidence: Evidence) -> Paragraph:
    """A story shown by the sentence that the members cited most, or else by its opening."""
    kinds = evidence[article].kinds
    votes = Counter(number for verdict in verdicts for number in verdict.from_article)
    best = min(
        (Citation(article=article, sentence=number) for number in range(1, len(kinds) + 1)),
        key=lambda c: (kinds[c.sentence - 1] != "prose", -votes[c.sentence]),
    )
    return Paragraph(sentences=(quotation(best, evidence),))
