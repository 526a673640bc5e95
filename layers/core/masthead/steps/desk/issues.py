"""Issues as the desk shows them: a list of them, and the evidence for one sentence of the text in hand."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from masthead.domain.articles.documents import Citation, existing, passage
from masthead.domain.curation.paragraphs import prose, words
from masthead.domain.evidence.checks import check_fact
from masthead.domain.evidence.manuscript import sentences_of
from masthead.domain.evidence.receipts import receipts
from masthead.domain.evidence.words import plain
from masthead.domain.record.record import Record
from masthead.domain.runs.run import RunState, Source
from masthead.steps.context import Context
from masthead.steps.curation.issues import issues
from masthead.steps.evidence.check import as_printed
from masthead.store.history import History


class Listed(NamedTuple):
    current: RunState
    gist: str  # its thesis, or else a story's title


@dataclass(frozen=True)
class Receipt:
    sentence: str
    kind: Literal["fact", "opinion", "template"]
    passages: Sequence[tuple[Source, str]] = ()
    warnings: Sequence[str] = ()
    own: bool = False  # the curator wrote it, so its passages are only the closest that a search found


def issues_before(context: Context, day: dt.date, most: int) -> list[Listed]:
    """Newest first."""
    finished = (state for issue in issues(context) if issue.date < day and (state := issue.current))
    return [Listed(state, _gist(context, state)) for state in islice(finished, most)]


def receipt(record: Record, paragraph: str, before_caret: str) -> Receipt | None:
    """For the sentence of the paragraph that the caret is in. No model is called."""
    if (text := _sentence_at(paragraph, before_caret)) is None:
        return None
    reviewed, template = as_printed(record)
    standing = [finding for finding in record.review.findings if not finding.applied]
    if origins := reviewed.get(plain(text)):
        cited = [citation for origin in origins for citation in origin.citations]
        warnings = [found.reason for found in standing if found.sentence in {origin.id for origin in origins}]
        return Receipt(text, origins[0].kind, _passages(record, cited), warnings)
    if text in template:
        return Receipt(text, "template")
    evidence = {article: record.evidence[article] for article in record.shortlist.articles}
    [own] = receipts([text], evidence, record.run.panel.names)
    flags = check_fact(text, own.citations, evidence) if own.kind == "fact" else ()
    warnings = [found.reason for found in standing if plain(found.before) == plain(text)]
    return Receipt(text, own.kind, _passages(record, own.citations), warnings or [f.detail for f in flags], own=True)


def _gist(context: Context, state: RunState) -> str:
    summary = History(context.table).summaries.get(state.id)
    printed = (story.title for story in summary.stories if story.printed) if summary else iter(())
    return (summary and summary.thesis) or next(printed, "An issue with no stories")


def _sentence_at(paragraph: str, before_caret: str) -> str | None:
    """The last that begins before the caret. A label or a link between sentences belongs to none."""
    sentences = sentences_of(paragraph)
    whole, caret = " ".join(words(prose(paragraph))), len(" ".join(words(prose(before_caret))))
    at_hand, start = next(iter(sentences), None), 0
    for sentence in sentences:
        wording = " ".join(words(sentence))
        if start <= (found := whole.find(wording, start)) < caret:
            at_hand, start = sentence, found + len(wording)
    return at_hand


def _passages(record: Record, citations: Sequence[Citation]) -> list[tuple[Source, str]]:
    cited = dict.fromkeys(existing(citations, record.evidence))
    return [(record.sources[citation.article], passage(citation, record.evidence)) for citation in cited]
