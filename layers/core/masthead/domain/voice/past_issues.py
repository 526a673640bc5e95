"""The issues that the curator wrote before Masthead: passages of their own prose, their habits, and what they ran."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median

from masthead.domain.articles.addresses import article_id, is_web
from masthead.domain.articles.documents import Block
from masthead.domain.articles.sentences import split_sentences
from masthead.domain.values import Value

ISSUES_READ = 12  # for their manner; all are read for their links
MOST_PASSAGES = 24
FEWEST_WORDS, USUAL_WORDS, MOST_WORDS = 12, 60, 140  # in a passage
PASSAGE_LIMIT = 2_000  # characters
EXAMPLES = 3
MOST_STORIES = 10_000  # inside one stored item


@dataclass(frozen=True)
class PastIssue:
    title: str
    blocks: tuple[Block, ...]
    links: tuple[str, ...]


@dataclass(frozen=True)
class Voice:
    guide: str
    examples: tuple[str, ...]


class AlreadyRun(Value):
    """The articles that the curator's past issues linked to, by id, latest first."""

    articles: tuple[str, ...] = ()

    def with_links_of(self, issues: Sequence[PastIssue]) -> "AlreadyRun":
        linked = (article_id(link) for issue in issues for link in issue.links if is_web(link))
        return AlreadyRun(articles=tuple(dict.fromkeys((*linked, *self.articles)))[:MOST_STORIES])


def passages(issues: Sequence[PastIssue]) -> list[str]:
    """From each of the latest issues in turn. Quotations are not the curator's, and what recurs is boilerplate."""
    seen = Counter(block for issue in issues for block in set(issue.blocks))
    own = (
        [block for block in issue.blocks if block.kind in ("prose", "item") and seen[block] == 1]
        for issue in issues[:ISSUES_READ]
    )
    in_turn = (passage for row in zip_longest(*map(_passages, own)) for passage in row if passage)
    return list(in_turn)[:MOST_PASSAGES]


def measured_voice(texts: Sequence[str]) -> Voice:
    """What counting can tell, for when no language model is at hand."""
    text = "\n\n".join(texts)
    sentences = [sentence for paragraph in text.split("\n\n") for sentence in split_sentences(paragraph)]

    def how_often(pattern: str) -> str:
        share = sum(bool(re.search(pattern, sentence)) for sentence in sentences) / len(sentences)
        return "often" if share >= 0.15 else "sometimes" if share >= 0.03 else "hardly ever"

    habits = {
        "Say “I”": r"\b(?:I|[Mm]y|me)\b",
        "Say “we”": r"\b(?:[Ww]e|[Oo]ur|us)\b",
        "Say “you”": r"\b[Yy]our?\b",
        "Use contractions": r"n['’]t\b|['’](?:re|ve|ll|m)\b|\b[Ii]t['’]s\b",
        "Ask a question": r"\?",
        "Exclaim": "!",
        "Use dashes or brackets for asides": r"[—(]| [-–] ",
    }
    length = f"- Write sentences of about {median(len(sentence.split()) for sentence in sentences):.0f} words."
    lines = (length, *(f"- {habit} {how_often(pattern)}." for habit, pattern in habits.items()))
    return Voice("\n".join(lines), tuple(texts[:EXAMPLES]))


def _passages(blocks: Sequence[Block]) -> Iterator[str]:
    """Short paragraphs that follow one another stay together, since their shortness is part of the voice."""
    passage = ""
    for block in blocks:
        for place, sentence in enumerate(block.sentences):
            passage += (" " if place else "\n\n") + sentence
            if len(passage.split()) >= MOST_WORDS:
                break
        if len(passage.split()) >= USUAL_WORDS:
            yield passage.strip()[:PASSAGE_LIMIT]
            passage = ""
    if len(passage.split()) >= FEWEST_WORDS:
        yield passage.strip()[:PASSAGE_LIMIT]
