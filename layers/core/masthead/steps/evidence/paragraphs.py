"""Checking a paragraph: code rejects what it can prove, and a model decides the rest beside the whole sources."""

from collections.abc import Collection, Sequence
from typing import assert_never

from masthead.domain.articles.documents import Evidence, existing
from masthead.domain.evidence.flags import Flag
from masthead.domain.evidence.prose import Sentence
from masthead.domain.evidence.rulings import SentenceCheck, by_code_alone, code_finding, flags_on, needs_a_model
from masthead.domain.panel.panel import Panel
from masthead.prompts.evidence.paragraph import CheckFacts, FactCheck, SentenceRuling
from masthead.prompts.question import SENTENCE_LIMIT
from masthead.steps.llm.asking import Asker, Missing

__all__ = ["SentenceCheck", "check_paragraph"]

BEFORE_LIMIT = 1_500  # characters of earlier text: enough to tell what a pronoun stands for
_RECALLED = 2  # earlier sentences, on whose figures a sentence may do a sum


def check_paragraph(
    asker: Asker,
    panel: Panel,
    sentences: Sequence[Sentence],
    sources: Evidence,
    *,
    before: str = "",
    unquestioned: Collection[str] = (),
) -> list[SentenceCheck]:
    """One check for each sentence, in order, from at most one question.

    `sources` must hold every source that the paragraph cites. Paragraphs with the same sources share a cached prefix.
    The model reads the sentences whose ids are `unquestioned` for context alone.
    """
    texts = [sentence.text for sentence in sentences]
    flags = [
        flags_on(sentence, sources, panel.names, after=" ".join(texts[:place][-_RECALLED:]))
        for place, sentence in enumerate(sentences)
    ]
    numbered = dict(enumerate(zip(sentences, flags, strict=True), 1))
    checks = {number: by_code_alone(sentence, found, sources) for number, (sentence, found) in numbered.items()}
    doubts = {
        number: [flag.detail for flag in found]
        for number, (sentence, found) in numbered.items()
        if needs_a_model(sentence, found) and sentence.id not in unquestioned
    }
    if doubts:
        evidence = dict(sorted(sources.items()))
        reply = asker.answer(
            CheckFacts(
                panel=panel, sentences=sentences, doubts=doubts, evidence=evidence, before=before[-BEFORE_LIMIT:]
            )
        )
        if not (isinstance(reply, Missing) and reply.declined):
            checks |= {number: _by_model(*numbered[number], _ruling(reply, number), sources) for number in doubts}
    return list(checks.values())


def _ruling(reply: FactCheck | Missing, number: int) -> SentenceRuling | Missing:
    if isinstance(reply, Missing):
        return reply
    rulings = [ruling for ruling in reply.sentences if ruling.n == number]
    return rulings[0] if len(rulings) == 1 else Missing("the model gave no single ruling on it")


def _by_model(
    sentence: Sentence, flags: Sequence[Flag], ruling: SentenceRuling | Missing, sources: Evidence
) -> SentenceCheck:
    code, cited = code_finding(flags), existing(sentence.citations, sources)
    if isinstance(ruling, Missing):
        reason = f"it could not be checked: {ruling.reason}"
        return SentenceCheck("unchecked", code, "entailment", reason, cited, sentence.kind)
    fault = " ".join(ruling.fault.split())[:SENTENCE_LIMIT]
    match ruling.ruling:
        case "supported":
            mended = existing(ruling.citations, sources) or cited
            return SentenceCheck("supported", code, "entailment", "", mended, "fact")
        case "opinion":
            return SentenceCheck("supported", code, "entailment", "", cited, "opinion")
        case "unsupported":
            return SentenceCheck("unsupported", code, "entailment", fault or "the sources do not say so", cited, "fact")
        case "cannot_tell":
            return SentenceCheck("cannot_tell", code, "entailment", fault or "the sources leave it open", cited, "fact")
        case _:
            assert_never(ruling.ruling)
