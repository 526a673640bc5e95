"""The checks in code. They reject only what they can prove; all else that they notice is a suspicion."""

import re
from collections.abc import Iterable, Iterator, Sequence

from masthead.domain.articles.documents import Citation, Document, Evidence, existing, exists, passage
from masthead.domain.evidence import turns
from masthead.domain.evidence.arithmetic import follows, holds, may_give
from masthead.domain.evidence.figures import Figure, offered, stated
from masthead.domain.evidence.flags import Flag, FlagKind
from masthead.domain.evidence.index import Index, index, search_keys
from masthead.domain.evidence.names import is_generic, is_in, is_shorthand, names
from masthead.domain.evidence.quotations import quotations, verbatim, wording
from masthead.domain.evidence.words import plain

_SMALL_COUNT = 12  # "three founders" may be the writer's own count, and "ten contracts" a piece of advice
_LOOSE_UNITS = ("", "seconds", "times")
_LABEL = 3  # words; so few in quotation marks in an opinion are a label or irony, unless somebody is said to speak
_SPEECH = re.compile(r"\b(?:says|said|calls|called|writes|wrote|told|admits|admitted|puts? it|according to|words)\b")
_LONGEST = 150  # words; comparing turns of meaning weighs each against every other
_OVERLAP = 0.5  # of a fact's terms are somewhere in its sources, even when it is paraphrased
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S*[\w/]", re.IGNORECASE)


def check_fact(text: str, citations: Sequence[Citation], evidence: Evidence, after: str = "") -> tuple[Flag, ...]:
    """`after` is what comes just before it, on whose figures it may do a sum."""
    flags = [
        _rejection("citation", f"there is no sentence {citation.sentence} in {citation.article}")
        for citation in citations
        if not exists(citation, evidence)
    ]
    cited = existing(citations, evidence)
    passages = [passage(citation, evidence) for citation in cited]
    if plain(text) in map(plain, passages):
        return tuple(flags)
    sources = [index(document) for document in evidence.values()]
    own = [index(evidence[article]) for article in dict.fromkeys(citation.article for citation in cited)]
    nearby = [evidence[c.article].sentence(n) for c in cited for n in evidence[c.article].around(c.sentence)]
    nearby += [line for source in own for line in source.heading]

    flags += _figure_flags(text, passages, nearby, sources, after)
    flags += _quotation_flags(quotations(text), sources)
    flags += _address_flags(text, sources)
    if not cited:
        return tuple(flags or [_suspicion("citation", "no source sentence says this")])
    headings = " ".join(line for source in sources for line in source.heading)
    flags += _name_flags(names(text), [source.wording for source in own] + [wording(headings)])
    said = [key for key in search_keys(text) if not key.startswith("#")]
    if sum(any(term in source.stems for source in own) for term in said) < _OVERLAP * len(said):
        flags.append(_suspicion("citation", "no source sentence says this"))
    elif len(text.split()) <= _LONGEST:
        flags += (_suspicion("negation", detail) for detail in turns.negation_changes(text, passages))
        flags += (_suspicion("hedge", detail) for detail in turns.lost_hedges(text, passages))
        flags += (_suspicion("direction", detail) for detail in turns.opposites(text, passages))
        flags += (_suspicion("subject", detail) for detail in turns.moved_names(text, passages[0]))
        flags += (_suspicion("subject", detail) for detail in turns.moved_figures(text, passages))
    return tuple(dict.fromkeys(flags))


def check_opinion(
    text: str, documents: Sequence[Document], known: Iterable[str] = (), after: str = ""
) -> tuple[Flag, ...]:
    """An opinion may take a figure, a quotation or a name from anywhere in the documents. `known` names need none.

    It may do a sum on the figures in `after`: what it cites, and what comes just before it.
    """
    sources = [index(document) for document in documents]
    wordings = [wording(" ".join(known)), *(source.wording for source in sources)]
    operands = _own_figures(f"{after} {text}", sources)
    speaks = _SPEECH.search(text)
    flags = [
        *_lacking([each for each in stated(text) if not _is_small(each[0])], operands, sources),
        *_quotation_flags([each for each in quotations(text) if len(each.split()) > _LABEL or speaks], sources),
        *_address_flags(text, sources),
        *_name_flags([name for name in names(text) if not is_generic(name)], wordings),
    ]
    return tuple(dict.fromkeys(flags))


def _figure_flags(
    text: str, passages: Sequence[str], nearby: Sequence[str], sources: Sequence[Index], after: str
) -> Iterator[Flag]:
    near = [figure for line in nearby for figure in offered(line)]
    operands = [*(figure for line in passages for figure in offered(line)), *_own_figures(f"{after} {text}", sources)]
    for readings in stated(text):
        figure = readings[0]
        same = [s for s in near for each in readings if may_give(s, each)]
        if same:
            if figure.period and all(source.period not in (None, figure.period) for source in same):
                yield _suspicion("figure", f"the source gives {figure.text} for another period")
        elif _is_small(figure) and not figure.unit:
            if figure.counts and any(source.counts == figure.counts for source in near):
                yield _suspicion("figure", f"the source counts the {figure.counts} differently")
        else:
            yield from _lacking([readings], operands, sources) or [
                _suspicion("figure", f"the cited sentences lack the figure {figure.text}")
            ]


def _lacking(claimed: Iterable[Sequence[Figure]], operands: Sequence[Figure], sources: Sequence[Index]) -> list[Flag]:
    return [
        Flag(kind="figure", detail=f"the sources lack the figure {readings[0].text}", rejects=_is_exact(readings[0]))
        for readings in claimed
        if not any(_may_be_held(figure, sources) or follows(operands, figure) for figure in readings)
    ]


def _own_figures(text: str, sources: Sequence[Index]) -> list[Figure]:
    """Those of a text's figures that the sources hold, and that it may therefore do a sum with."""
    return [figure for readings in stated(text) for figure in readings if _is_held(figure, sources)]


def _is_held(figure: Figure, sources: Sequence[Index]) -> bool:
    return any(holds(each, figure) for source in sources for each in source.figures)


def _may_be_held(figure: Figure, sources: Sequence[Index]) -> bool:
    return any(may_give(each, figure) for source in sources for each in source.figures)


def _is_exact(figure: Figure) -> bool:
    """A number in words may be the writer's count or a figure of speech, unless it is a percentage or a price."""
    return figure.unit not in _LOOSE_UNITS if figure.spelled else not figure.is_era


def _is_small(figure: Figure) -> bool:
    return figure.spelled and figure.number <= _SMALL_COUNT and figure.unit in _LOOSE_UNITS


def _quotation_flags(quoted: Iterable[str], sources: Sequence[Index]) -> Iterator[Flag]:
    for quotation in quoted:
        if not verbatim(quotation, (source.wording for source in sources)):
            yield _rejection("quotation", f'the sources lack the words "{quotation}"')


def _address_flags(text: str, sources: Sequence[Index]) -> Iterator[Flag]:
    """Mail programs turn an address into a link, so one that no source gives must not print."""
    for address in _ADDRESS.findall(text):
        if not any(address in source.document.url or address in source.document.text for source in sources):
            yield _rejection("name", f"the sources lack the address {address}")


def _name_flags(found: Iterable[str], wordings: Sequence[str]) -> Iterator[Flag]:
    for name in found:
        if not (is_shorthand(name) or any(is_in(name, each) for each in wordings)):
            yield _suspicion("name", f"the sources lack the name {name}")


def _rejection(kind: FlagKind, detail: str) -> Flag:
    return Flag(kind=kind, detail=detail, rejects=True)


def _suspicion(kind: FlagKind, detail: str) -> Flag:
    return Flag(kind=kind, detail=detail, rejects=False)
