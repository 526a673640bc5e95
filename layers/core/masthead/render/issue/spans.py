"""A paragraph's sentences as they print: which join into one quotation, and where the source links go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from masthead.domain.articles.documents import existing
from masthead.domain.evidence.prose import Sentence
from masthead.domain.record.record import Record
from masthead.render.issue.view import Link, Span, Words
from masthead.render.text import one_line, web_address


def cited(sentences: Iterable[Sentence], record: Record) -> list[str]:
    """The sources that some sentences cite, in order of first mention."""
    citations = existing((citation for sentence in sentences for citation in sentence.citations), record.evidence)
    return list(dict.fromkeys(citation.article for citation in citations))


def spans(sentences: Sequence[Sentence], record: Record, *, linked: Sequence[Sentence]) -> tuple[Span, ...]:
    """Of the `linked` sentences, each run that shares its sources shows them once, at its end."""
    groups: list[list[Sentence]] = []
    for sentence in sentences:
        if groups and _continues(groups[-1][-1], sentence, record):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])

    shown = [cited((sentence for sentence in group if sentence in linked), record) for group in groups]
    return tuple(
        Span(
            sentences=tuple(Words(sentence.id, one_line(sentence.text)) for sentence in group),
            quoted=group[0].author == "source",
            after_gap=n > 0 and _quote_one_source(groups[n - 1][-1], group[0]),
            sources=() if set(shown[n]) in map(set, shown[n + 1 : n + 2]) else _links(shown[n], record),
        )
        for n, group in enumerate(groups)
    )


def _links(articles: Sequence[str], record: Record) -> tuple[Link, ...]:
    """Each by its publisher's name; a second story from one publisher is numbered."""
    seen: Counter[str] = Counter()
    links = []
    for source in (record.sources[article] for article in articles):
        name = one_line(source.publisher or source.title)
        seen[name] += 1
        links.append(Link(name if seen[name] == 1 else f"{name} ({seen[name]})", web_address(source.url)))
    return tuple(links)


def _quote_one_source(first: Sentence, second: Sentence) -> bool:
    quotations = first.author == second.author == "source"
    return quotations and len({citation.article for citation in first.citations + second.citations}) == 1


def _continues(first: Sentence, second: Sentence, record: Record) -> bool:
    """Whether two quotations stand side by side in one paragraph of their source."""
    citations = existing(first.citations + second.citations, record.evidence)
    if not _quote_one_source(first, second) or len(citations) != 2:
        return False
    before, after = citations
    block_ends = accumulate(len(block.sentences) for block in record.evidence[before.article].blocks)
    return after.sentence == before.sentence + 1 and before.sentence not in block_ends
