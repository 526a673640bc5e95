"""The passages that bear on a question, through one member's lens. It gives no answer of its own."""

from masthead.adapters.extractive.quotable import is_furniture
from masthead.adapters.extractive.reading import Excerpt, best, read
from masthead.adapters.extractive.terms import content, mentions, stems
from masthead.domain.documents import Citation, Evidence
from masthead.domain.panel import Member
from masthead.prompts.inquiring import OwnAnswer
from masthead.prompts.writing import Line

PASSAGES = 4
UNSURE = 50  # matching words is no ground for confidence


def own_answer(question: str, evidence: Evidence, member: Member) -> OwnAnswer:
    asked = content(stems(question))

    def bearing(excerpt: Excerpt) -> float:
        return excerpt.interest(member) + 0.5 * (
            len(asked & content(excerpt.words)) + mentions(excerpt.words, member.lens)
        )

    homes = {
        excerpt: source
        for source, document in evidence.items()
        for excerpt in read(document).excerpts
        if not is_furniture(excerpt.text)
    }
    claims = [
        Line(kind="quote", citations=[Citation(article=homes[excerpt], sentence=excerpt.number)], text="")
        for excerpt in best(homes, PASSAGES, by=bearing)
    ]
    return OwnAnswer(claims=claims, from_experience="", answer="", confidence=UNSURE, on_view="none")
