"""Which stories go together, and under which of the curator's sections, by the terms that they share."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from masthead.adapters.models.extractive.reading import read
from masthead.adapters.models.extractive.terms import content, stems
from masthead.domain.articles.documents import Evidence
from masthead.domain.issue.choosing import usual_order
from masthead.domain.panel.sections import SectionSetting
from masthead.prompts.debate.threads import FormThreads, Group, Grouping, StoryPart
from masthead.prompts.issue.plan import Assignment, IssuePlan, NoteAnswer, Omission, PlanIssue

RELATED = 0.25  # the cosine of two stories' weighted terms from which they are read together

Weights = Mapping[str, float]


def grouping(question: FormThreads) -> Grouping:
    """The curator's pairs, then the likest two stories from different publishers, and so on. It proposes nothing."""
    sources, weights = question.shortlisted, _weights(question.evidence)
    groups = {article: tuple(pair) for pair in question.pairs for article in pair}
    likeness = {pair: _cosine(*(weights[article] for article in pair)) for pair in combinations(weights, 2)}
    for pair in sorted(likeness, key=lambda pair: -likeness[pair]):
        publishers = {sources[article].publisher for article in pair}
        if likeness[pair] >= RELATED and len(publishers) == len(pair) and groups.keys().isdisjoint(pair):
            groups |= dict.fromkeys(pair, tuple(article for article in sources if article in pair))
    return Grouping(
        threads=[
            Group(stories=[StoryPart(article=a, role="claims", says="") for a in group], point="", proposition="")
            for group in dict.fromkeys(groups.get(article, (article,)) for article in sources)
        ]
    )


def plan(question: PlanIssue) -> IssuePlan:
    sources, layout = question.candidates.sources, question.panel.layout

    def sections_for(articles: Sequence[str]) -> list[SectionSetting]:
        """Those on its subject, then those that take any. A story that fits none goes in the first."""
        stories = [sources[article] for article in articles]
        words = content(stems(" ".join(f"{story.title} {story.summary} {story.pillar}" for story in stories)))
        shared = {s: len(words & content(stems(f"{s.title} {s.about}"))) for s in question.panel.sections}
        fitting = sorted((section for section in shared if shared[section]), key=lambda section: -shared[section])
        return fitting + [section for section in layout if not section.about] or list(layout[:1])

    order = usual_order(question.threads, question.candidates, sections_for)
    unread = "No language model took part to read it."
    return IssuePlan(
        pieces=[Assignment(section=p.section, stories=list(p.articles), angle="", words=0) for p in order.pieces],
        left_out=[Omission(article=article, reason=reason) for article, reason in order.left_out.items()],
        notes=[NoteAnswer(article=a, followed=False, reason=unread) for a in sources if sources[a].mark.note],
    )


def _weights(evidence: Evidence) -> dict[str, Weights]:
    """A term counts for more the more of a story's sentences have it, and the fewer other stories do."""
    counts = {
        article: Counter(word for excerpt in read(document).excerpts for word in sorted(content(excerpt.words)))
        for article, document in evidence.items()
    }
    spread = Counter(word for count in counts.values() for word in count)
    return {
        article: {word: times * math.log(len(counts) / spread[word]) for word, times in count.items()}
        for article, count in counts.items()
    }


def _cosine(one: Weights, other: Weights) -> float:
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    return math.fsum(weight * other.get(word, 0) for word, weight in one.items()) / lengths if lengths else 0
