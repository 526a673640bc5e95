"""The two checks: a fact against the sentences that it cites, and an opinion against whole documents."""

import re
from collections.abc import Iterable, Iterator, Sequence

from masthead.domain.articles.documents import Citation, Document, Evidence, existing, exists, passage
from masthead.domain.evidence.directions import direction_changes
from masthead.domain.evidence.figures import Figure, figures, lacking, offered, rounds
from masthead.domain.evidence.flags import Flag, FlagKind
from masthead.domain.evidence.hedges import hedge_changes
from masthead.domain.evidence.index import index
from masthead.domain.evidence.inferences import unsourced_inferences
from masthead.domain.evidence.lexicon import is_listed
from masthead.domain.evidence.names import Vocabulary, abbreviates, names
from masthead.domain.evidence.negation import negation_changes
from masthead.domain.evidence.quotations import quotations, verbatim, wording
from masthead.domain.evidence.subjects import moved_figures
from masthead.domain.evidence.swaps import mixed_names, swapped_alternatives, swapped_names
from masthead.domain.evidence.units import SPANS
from masthead.domain.evidence.words import plain, words

_SMALL_COUNT = 12
_LABEL = 3  # words; so few in quotation marks are a label or irony, not somebody's speech
_LONGEST = 150  # words
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S*[\w/]", re.IGNORECASE)
_SAYINGS = re.compile(r"\b(?:24/7|1:1s?|1-on-1s?|80/20|50/50|day one)(?!\w)", re.IGNORECASE)


def check_fact(text: str, citations: Sequence[Citation], evidence: Evidence) -> tuple[Flag, ...]:
    """Rejections, and suspicions for a model to settle."""
    flags = [
        _rejection("citation", f"there is no sentence {citation.sentence} in {citation.article}")
        for citation in citations
        if not exists(citation, evidence)
    ]
    if not (cited := existing(citations, evidence)):
        return tuple(flags) or (_rejection("citation", "it cites no sentence"),)
    passages = [passage(c, evidence) for c in sorted(cited, key=lambda c: (c.article, c.sentence))]
    documents = [evidence[article] for article in dict.fromkeys(citation.article for citation in cited)]
    if plain(text) not in map(plain, passages):
        flags += _figure_flags(text, passages, documents)
        flags += _quotation_flags(text, passages, documents)
        flags += _name_flags(text, passages, documents)
        flags += _address_flags(text, documents)
        flags += _meaning_flags(text, passages, documents)
    return tuple(dict.fromkeys(flags))


def check_opinion(text: str, documents: Sequence[Document], known: Iterable[str] = ()) -> tuple[Flag, ...]:
    """Rejections for each figure, quotation or name that the documents lack. `known` names need no source."""
    indexes = [index(document) for document in documents]
    vocabularies = [Vocabulary.of(". ".join(known)), *(each.vocabulary for each in indexes)]
    flags = [
        _rejection("figure", f"the sources lack the figure {figure.text}")
        for figure in lacking(hard_figures(text), (figure for each in indexes for figure in each.figures))
    ]
    flags += [
        _rejection("quotation", f'the sources lack the words "{quotation}"')
        for quotation in quotations(text)
        if len(quotation.split()) > _LABEL and not verbatim(quotation, (each.wording for each in indexes))
    ]
    flags += [
        _rejection("name", f"the sources lack the name {name.text}")
        for name in names(text)
        if name.sure and not name.generic and not any(each.has_word(name) for each in vocabularies)
    ]
    return tuple(dict.fromkeys([*flags, *_address_flags(text, documents)]))


def hard_figures(text: str) -> list[Figure]:
    """The figures that even an opinion needs a source for: not "two things", "one week" or "half the battle"."""

    def hard(figure: Figure) -> bool:
        if figure.implied or isinstance(figure.value, str):
            return not figure.spelled or figure.text.endswith("led")  # "tripled" reports; "triple" advises
        if figure.spelled and figure.unit in ("", "points", "times"):
            return figure.value > _SMALL_COUNT or figure.text.endswith("fold") or _compares(figure, text)
        return not (figure.spelled and figure.value == 1 and figure.unit in SPANS)

    text = _SAYINGS.sub("", plain(text))
    return [figure for figure in figures(text) if hard(figure)]


def _compares(figure: Figure, text: str) -> bool:
    """Whether it measures ("three times faster", "up five points") and does not just count ("ask three times")."""
    measures = re.match(r" (?:as|the|more|less|\w+er)\b", text[figure.end :]) or "percentage" in figure.text
    return bool(figure.unit and (measures or text[: figure.start].endswith(("up ", "down ", "by "))))


def _figure_flags(text: str, passages: Sequence[str], documents: Sequence[Document]) -> Iterator[Flag]:
    cited = [figure for line in passages for figure in offered(line)]
    for document in documents:  # "404 Media" and "10 ways to price" state nothing when they name the source
        for label in (f"“{document.title}”", f'"{document.title}"', document.publisher):
            text = text.replace(label, " ") if any(map(str.isalpha, label)) else text
    for figure in lacking(figures(text), cited):
        arguable = figure.implied or any(rounds(figure, source) for source in cited)
        yield Flag(kind="figure", detail=f"the cited sentences lack the figure {figure.text}", rejects=not arguable)


def _quotation_flags(text: str, passages: Sequence[str], documents: Sequence[Document]) -> Iterator[Flag]:
    wordings = [wording(" ".join(passages)), *(wording(document.title) for document in documents)]
    for quotation in quotations(text):
        if not verbatim(quotation, wordings):
            yield _rejection("quotation", f'the cited sentences lack the words "{quotation}"')


def _name_flags(text: str, passages: Sequence[str], documents: Sequence[Document]) -> Iterator[Flag]:
    vocabularies = [index(document).vocabulary for document in documents]
    for name in names(text):
        if any(each.has_name(name) for each in vocabularies) or any(abbreviates(name, line) for line in passages):
            continue
        as_a_word = any(each.has_word(name) for each in vocabularies)
        if as_a_word and (name.opens or name.generic or not is_listed(name.text)):
            continue
        rejects = name.sure and not name.generic and not as_a_word
        yield Flag(kind="name", detail=f"the source lacks the name {name.text}", rejects=rejects)


def _address_flags(text: str, documents: Sequence[Document]) -> Iterator[Flag]:
    """Mail programs turn an address into a link, so one that no source gives must not print."""
    for address in _ADDRESS.findall(text):
        if not any(address in document.url or address in document.text for document in documents):
            yield _rejection("name", f"the sources lack the address {address}")


def _meaning_flags(text: str, passages: Sequence[str], documents: Sequence[Document]) -> Iterator[Flag]:
    if len(words(text)) > _LONGEST:  # each of these weighs every turn in the sentence against every other
        if not quotations(text):
            yield Flag(kind="citation", detail="it is too long to compare with its sources", rejects=False)
        return
    yield from _suspicions("negation", negation_changes(text, passages))
    yield from _suspicions("hedge", hedge_changes(text, passages))
    yield from _suspicions("direction", direction_changes(text, passages))
    yield from _suspicions("inference", unsourced_inferences(text, passages))
    yield from _suspicions("subject", moved_figures(text, passages))
    yield from _suspicions("subject", swapped_names(text, passages))
    yield from _suspicions("subject", mixed_names(text, passages, [index(d).wording for d in documents]))
    yield from _suspicions("subject", swapped_alternatives(text, passages))


def _rejection(kind: FlagKind, detail: str) -> Flag:
    return Flag(kind=kind, detail=detail, rejects=True)


def _suspicions(kind: FlagKind, details: Iterable[str]) -> Iterator[Flag]:
    return (Flag(kind=kind, detail=detail, rejects=False) for detail in details)
