"""Signs that a first verdict was not reached alone."""

import re
from collections.abc import Iterable, Sequence

from masthead.domain.articles.documents import Document
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Panel

RUN = 12  # words in a row: more than two writers share by chance
COPIED = 0.5  # of an assessment's runs

_REPORTED = "said|says|noted|notes|argued|argues|wrote|scored|rated|pointed out|points out|is right|is wrong"


def echoes(verdicts: Sequence[Verdict], article: Document, panel: Panel) -> list[bool]:
    """For each verdict on one article: whether it reports another member's view, or is worded like another's.

    Members who quote the same passage have not copied each other, so the article's own words do not count.
    """
    quotable = _runs(article.text)
    own_words = {verdict.member: _runs(verdict.assessment) - quotable for verdict in verdicts}

    def echo(verdict: Verdict) -> bool:
        mine = own_words[verdict.member]
        others = (theirs for member, theirs in own_words.items() if member != verdict.member)
        copied = len(mine) >= RUN and any(len(mine & theirs) >= COPIED * len(mine) for theirs in others)
        names = (judge.name for judge in panel.judges if judge.id != verdict.member)
        return copied or _reports(verdict.assessment, (name for name in names if name not in article.text))

    return [echo(verdict) for verdict in verdicts]


def _reports(assessment: str, names: Iterable[str]) -> bool:
    """Members are asked to guess that “the Closer would object”. They cannot know what “the Closer said”."""
    return any(
        re.search(rf"\b{name}(?: (?:{_REPORTED})|['’]s (?:verdict|score))\b|gree with (?:the )?{name}\b", assessment)
        for name in map(re.escape, names)
    )


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.casefold())
    return {tuple(words[at : at + RUN]) for at in range(len(words) - RUN + 1)}
