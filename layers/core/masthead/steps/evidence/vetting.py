"""Whether one sentence may be printed: the checks in code first, then entailment by the model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from masthead.domain.articles.documents import Evidence, existing, passage
from masthead.domain.evidence.checks import check_fact, check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.domain.issue.draft import Sentence
from masthead.domain.issue.review import FoundBy
from masthead.domain.panel.panel import Panel
from masthead.prompts.evidence.entailment import Entails
from masthead.steps.llm.asking import Asker, Missing


@dataclass(frozen=True)
class Problem:
    by: FoundBy
    reason: str


def vet(asker: Asker, panel: Panel, sentence: Sentence, sources: Iterable[str], evidence: Evidence) -> Problem | None:
    """`sources` are those of the sentence's paragraph, from which an opinion may take a figure."""
    if sentence.author == "code":
        return None
    if sentence.author == "source":
        copied = [passage(citation, evidence) for citation in existing(sentence.citations, evidence)]
        return None if copied == [sentence.text] else Problem("code", "the quotation differs from its source")
    if any(source in sentence.text for source in evidence):
        return Problem("code", "it shows the reader a source's internal id")
    if sentence.kind == "opinion":
        flags = check_opinion(sentence.text, [evidence[source] for source in sources], known=panel.names)
    else:
        flags = check_fact(sentence.text, sentence.citations, evidence)
    if rejected := rejections(flags):
        return Problem("code", "; ".join(rejected))
    if sentence.kind == "opinion":
        return None
    return entailment(asker, panel, sentence, [flag.detail for flag in flags], evidence)


def entailment(
    asker: Asker, panel: Panel, fact: Sentence, suspicions: Sequence[str], evidence: Evidence
) -> Problem | None:
    """The model settles the suspicions. Where it does not answer such questions, they stand."""
    reply = asker.answer(
        Entails(panel=panel, claim=fact.text, citations=fact.citations, evidence=evidence, suspicions=suspicions)
    )
    if not isinstance(reply, Missing):
        return None if reply.holds else Problem("entailment", reply.reason or "it does not follow from its citations")
    if not reply.declined:
        return Problem("entailment", f"it could not be checked: {reply.reason}")
    return Problem("code", "; ".join(suspicions)) if suspicions else None
