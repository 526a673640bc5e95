"""Checking a draft that a person wrote or edited: each sentence, its evidence, and whether that supports it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from masthead import render
from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.errors import MastheadError
from masthead.domain.evidence.flags import rejections
from masthead.domain.evidence.manuscript import sentences_of
from masthead.domain.evidence.quotations import wording
from masthead.domain.evidence.receipts import Receipt, receipts
from masthead.domain.evidence.words import plain
from masthead.domain.issue.draft import Draft, Sentence
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.record.record import Record
from masthead.steps.context import Context
from masthead.steps.curation.issues import newest_issue
from masthead.steps.evidence.vetting import entailment
from masthead.steps.llm.asking import Asker
from masthead.steps.llm.meter import Budget
from masthead.store.answers import Answers

DRAFT_LIMIT = 200_000  # bytes: some twenty issues


@dataclass(frozen=True)
class Checked:
    text: str
    kind: Literal["fact", "opinion"]
    supported: bool
    reason: str
    citations: tuple[Citation, ...] = ()


class Checker:
    def __init__(self, asker: Asker, panel: Panel) -> None:
        self._asker, self._panel = asker, panel

    def against_sources(self, markdown: str, evidence: Evidence) -> list[Checked]:
        return self._check(sentences_of(markdown), evidence)

    def against_run(self, markdown: str, record: Record) -> list[Checked]:
        """What the run printed keeps the citations that it was reviewed with; the template's words are left out."""
        sentences = sentences_of(markdown)
        printed = set(map(plain, sentences_of(render.issue_markdown(record))))
        results: dict[str, Checked] = {}
        edited = []
        for text in dict.fromkeys(sentences):
            origins = _origins(text, record.draft)
            if plain(text) not in printed or any(origin.author == "curator" for origin in origins):
                edited.append(text)
            elif origins:
                citations = existing((c for origin in origins for c in origin.citations), record.evidence)
                results[text] = Checked(text, origins[0].kind, True, "unchanged since the review", citations)
        results |= {checked.text: checked for checked in self._check(edited, record.evidence)}
        return [results[text] for text in sentences if text in results]

    def settle(self, receipt: Receipt, evidence: Evidence) -> Checked:
        """A rejection is final. The model judges any other fact; with no model, a suspicion stands."""

        def result(supported: bool, *reasons: str) -> Checked:
            return Checked(receipt.text, receipt.kind, supported, "; ".join(reasons), receipt.citations)

        if rejected := rejections(receipt.flags):
            return result(False, *rejected)
        if receipt.kind == "opinion":
            return result(True, "it reads as an opinion, with no figure, quotation or name that the sources lack")
        # Whose word to take is the curator's choice: the source does say it, so this is advice and no failure.
        advice = [flag.detail for flag in receipt.flags if flag.kind == "attribution"]
        suspicions = [flag.detail for flag in receipt.flags if flag.kind != "attribution"]
        fact = Sentence(text=receipt.text, kind="fact", citations=receipt.citations)
        if problem := entailment(self._asker, self._panel, fact, suspicions, evidence):
            return result(False, problem.reason)
        return result(True, "no check found a fault", *advice)

    def _check(self, sentences: Sequence[str], evidence: Evidence) -> list[Checked]:
        found = receipts(sentences, evidence, self._panel.names) if sentences else []
        return self._asker.each(lambda receipt: self.settle(receipt, evidence), found, "Checking")


def checker(context: Context, panel: Panel, models: Models) -> Checker:
    """A day's checks share their answers and one budget, so checking again pays only for what was changed."""
    now = context.now()
    answers = Answers(context.table, f"check#{now.date()}", attempt=int(now.timestamp()))
    return Checker(
        Asker(context, models, answers, "check", Budget(context.limits.run_budget, "MASTHEAD_RUN_BUDGET")), panel
    )


def latest_record(context: Context) -> Record:
    if (state := newest_issue(context)) is None:
        raise MastheadError("There is no finished run to check against. Give --source FILE, or use `masthead run`.")
    return context.runs.open(state.id).record()


def _origins(text: str, draft: Draft) -> list[Sentence]:
    """The draft's sentences behind a printed one, which may be a part of one of them or a quotation of several."""
    words = wording(text)
    worded = [(wording(sentence.text), sentence) for sentence in draft.sentences.values()]
    whole = [sentence for theirs, sentence in worded if theirs == words]
    return whole[:1] or [sentence for theirs, sentence in worded if theirs in words or words in theirs]
