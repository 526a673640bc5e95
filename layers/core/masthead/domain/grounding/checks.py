"""The two checks: a fact against the sentences that it cites, and an opinion against whole documents."""

from collections.abc import Iterable, Iterator, Sequence

from masthead.domain.documents import Citation, Document, Evidence, existing, exists, passage
from masthead.domain.flags import Flag, FlagKind
from masthead.domain.grounding.attribution import unattributed
from masthead.domain.grounding.figures import Figure, figures, lacking, offered, rounds
from masthead.domain.grounding.index import index, vocabulary
from masthead.domain.grounding.names import is_everyday, is_known, names
from masthead.domain.grounding.quotations import quotations, verbatim, wording

_SMALL_COUNT = 12


def check_fact(text: str, citations: Sequence[Citation], evidence: Evidence) -> tuple[Flag, ...]:
    """Rejections, and suspicions for a model to settle."""
    flags = [
        _rejection("citation", f"there is no sentence {citation.sentence} in {citation.article}")
        for citation in citations
        if not exists(citation, evidence)
    ]
    if not (cited := existing(citations, evidence)):
        return tuple(flags) or (_rejection("citation", "it cites no sentence"),)
    passages = [passage(citation, evidence) for citation in cited]
    documents = [evidence[article] for article in dict.fromkeys(citation.article for citation in cited)]
    flags += _figure_flags(text, passages, documents)
    flags += [
        _rejection("quotation", f'the cited sentences lack the words "{quotation}"')
        for quotation in quotations(text)
        if not verbatim(quotation, [wording(" ".join(passages)), *(wording(d.title) for d in documents)])
    ]
    flags += [_rejection("name", f"the source lacks the name {name}") for name in _strangers(text, documents)]
    for citation in cited:
        flags += unattributed(text, passage(citation, evidence), evidence[citation.article].publisher)
    return tuple(dict.fromkeys(flags))


def check_opinion(text: str, documents: Sequence[Document], known: Iterable[str] = ()) -> tuple[Flag, ...]:
    """Rejections for each figure, quotation or name that the documents lack. `known` names need no source."""
    indexes = [index(document) for document in documents]
    stated = [figure for figure in figures(text) if not _harmless(figure)]
    allowed = vocabulary(" ".join(known))
    flags = [
        _rejection("figure", f"the sources lack the figure {figure.text}")
        for figure in lacking(stated, (figure for each in indexes for figure in each.figures))
    ]
    flags += [
        _rejection("quotation", f'the sources lack the words "{quotation}"')
        for quotation in quotations(text)
        # A few words in quotation marks are a label or irony, not somebody's speech.
        if len(quotation.split()) > 3 and not verbatim(quotation, (each.wording for each in indexes))
    ]
    flags += [
        _rejection("name", f"the sources lack the name {name}")
        for name in _strangers(text, documents)
        if not is_everyday(name) and not is_known(name, allowed)
    ]
    return tuple(dict.fromkeys(flags))


def _figure_flags(text: str, passages: Sequence[str], documents: Sequence[Document]) -> Iterator[Flag]:
    cited = [figure for line in (*passages, *(d.publisher for d in documents)) for figure in offered(line)]
    for figure in lacking(figures(text), cited):
        arguable = figure.implied or any(rounds(figure, source) for source in cited)
        yield Flag(kind="figure", detail=f"the cited sentences lack the figure {figure.text}", rejects=not arguable)


def _strangers(text: str, documents: Sequence[Document]) -> list[str]:
    return [name for name in names(text) if not any(is_known(name, index(d).vocabulary) for d in documents)]


def _harmless(figure: Figure) -> bool:
    if figure.implied:
        return not (figure.unit == "times" and figure.text.endswith("ed"))
    return figure.spelled and not figure.unit and not isinstance(figure.value, str) and figure.value <= _SMALL_COUNT


def _rejection(kind: FlagKind, detail: str) -> Flag:
    return Flag(kind=kind, detail=detail, rejects=True)
