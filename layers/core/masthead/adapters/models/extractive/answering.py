"""The passages that bear on a question, through one member's lens. It gives no answer of its own."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from masthead.adapters.models.extractive.quotable import is_furniture
from masthead.adapters.models.extractive.reading import Excerpt, best, read
from masthead.adapters.models.extractive.terms import content, mentions, stems
from masthead.domain.articles.documents import Citation, Document, Evidence
from masthead.domain.panel.panel import Member
from masthead.prompts.ask.answer import OwnAnswer
from masthead.prompts.prose import Line

PASSAGES = 5
UNSURE = 50  # matching words is no ground for confidence


def own_answer(question: str, evidence: Evidence, member: Member) -> OwnAnswer:
    """Each document's best passage comes first, so that a long one cannot crowd out the rest."""
    ranked = []
    for order, (source, document) in enumerate(evidence.items()):
        excerpts = _candidates(document)
        bearing = _bearing(question, member, excerpts)
        for place, excerpt in enumerate(best(excerpts, PASSAGES, by=bearing)):
            ranked.append((place > 0, -bearing(excerpt), order, excerpt.number, source))
    chosen = sorted((order, number, source) for *_, order, number, source in sorted(ranked)[:PASSAGES])
    claims = [Line(kind="quote", citations=[Citation(article=s, sentence=number)], text="") for _, number, s in chosen]
    return OwnAnswer(claims=claims, from_experience="", answer="", confidence=UNSURE, on_view="none")


def _candidates(document: Document) -> Sequence[Excerpt]:
    excerpts = read(document).excerpts
    return [excerpt for excerpt in excerpts if excerpt.row or not is_furniture(excerpt.text)] or excerpts


def _bearing(question: str, member: Member, excerpts: Sequence[Excerpt]) -> Callable[[Excerpt], float]:
    """A word counts for less the more passages have it, as a column's name is in every row."""
    words = stems(question)
    asked = content(words).union(filter(str.isdigit, words))  # a year or an id picks out a row
    spread = Counter(word for excerpt in excerpts for word in asked.intersection(excerpt.words))
    lens = {term: sum(mentions(excerpt.words, [term]) for excerpt in excerpts) for term in member.lens}
    rows = [excerpt.number for excerpt in excerpts if excerpt.row]

    def rarity(passages: int) -> float:
        return math.log((len(excerpts) + 1) / passages) / math.log(len(excerpts) + 1)

    def bearing(excerpt: Excerpt) -> float:
        matched = [spread[word] for word in asked.intersection(excerpt.words)]
        matched += [passages for term, passages in lens.items() if passages and mentions(excerpt.words, [term])]
        # Where no word singles a row out, a table's two ends say the most about it.
        if excerpt.row:
            standing = {rows[0]: 0.6, rows[-1]: 0.7}.get(excerpt.number, 0)
        else:
            standing = excerpt.interest(member) / 2 + 0.7 * excerpt.quotable
        return standing + math.fsum(map(rarity, matched))

    return bearing
