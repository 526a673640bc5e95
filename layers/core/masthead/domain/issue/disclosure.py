"""A seller's interest is disclosed once, where it is first met. So a cut can take the disclosure from the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from masthead.domain.evidence.prose import Sentence
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.review import Finding, warning
from masthead.domain.runs.run import Source

SEVERAL_STORIES = 3


def frequent_publishers(articles: Iterable[str], sources: Mapping[str, Source]) -> set[str]:
    """A reader should know when one seller is behind much of an issue."""
    stories = Counter(sources[article].publisher for article in articles)
    return {publisher for publisher, count in stories.items() if count >= SEVERAL_STORIES}


def outdated_disclosures(before: Draft, after: Draft, sources: Mapping[str, Source]) -> Iterator[Finding]:
    """Warnings, since words that the curator has read are never changed unasked."""
    no_longer_frequent = frequent_publishers(_stories(before), sources) - frequent_publishers(_stories(after), sources)
    for seller in sorted({source.publisher for source in sources.values() if source.sells}):
        earlier = [sentence.text for sentence in _facts_from(seller, before, sources)]
        facts = _facts_from(seller, after, sources)
        if not facts or facts[0].text not in earlier:
            continue  # it has left the issue, or is introduced in new words
        if all(fact.text != earlier[0] for fact in facts):
            reason = f"The sentence that introduced {seller} is gone. See that the issue still says what it sells."
            yield warning(facts[0], "policy", "code", reason)
        elif seller in no_longer_frequent:
            reason = f"{seller} now has fewer stories. See that the issue does not say that it has several."
            yield warning(facts[0], "policy", "code", reason)


def _stories(draft: Draft) -> list[str]:
    return [article for section in draft.sections if section.is_story for article in section.articles]


def _facts_from(publisher: str, draft: Draft, sources: Mapping[str, Source]) -> list[Sentence]:
    """In the order in which they are read."""
    articles = {source.id for source in sources.values() if source.publisher == publisher}
    return [
        sentence
        for _, paragraph, sentence in draft.placed()
        if paragraph.part in ("opening", "body") and sentence.kind == "fact"
        if any(citation.article in articles for citation in sentence.citations)
    ]
