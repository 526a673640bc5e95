"""Checking a draft that a person wrote or edited: each sentence, its evidence, and whether that supports it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from masthead import render
from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.errors import MastheadError
from masthead.domain.evidence.finding import find
from masthead.domain.evidence.manuscript import paragraphs_of, sentences_of
from masthead.domain.evidence.prose import Sentence
from masthead.domain.evidence.quotations import wording
from masthead.domain.evidence.receipts import receipts
from masthead.domain.evidence.rulings import CodeFinding, SentenceCheck, Status
from masthead.domain.evidence.words import plain
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.record.record import Record
from masthead.steps.context import Context
from masthead.steps.curation.issues import newest_issue
from masthead.steps.evidence.paragraphs import check_paragraph
from masthead.steps.llm.asking import Asker
from masthead.steps.llm.meter import Budget
from masthead.store.answers import Answers

DRAFT_LIMIT = 200_000  # bytes: some twenty issues
_AT_ONCE = 30  # sentences in one question, so that the reply is not cut off


@dataclass(frozen=True)
class Checked:
    text: str
    kind: Literal["fact", "opinion"]
    status: Status
    code: CodeFinding
    reason: str
    citations: tuple[Citation, ...] = ()

    @property
    def supported(self) -> bool:
        return self.status == "supported"


class Checker:
    def __init__(self, asker: Asker, panel: Panel) -> None:
        self._asker, self._panel = asker, panel

    def against_sources(self, markdown: str, evidence: Evidence) -> list[Checked]:
        return self.paragraphs(paragraphs_of(markdown, without=self._standing_text()), evidence)

    def paragraphs(self, paragraphs: Sequence[Sequence[str]], evidence: Evidence) -> list[Checked]:
        """Each is read beside all of the evidence."""
        cited = [receipts(paragraph, evidence, self._panel.names) for paragraph in paragraphs]
        return self._check(cited, lambda sentences: evidence)

    def against_run(self, markdown: str, record: Record) -> list[Checked]:
        """What the run printed keeps the citations that it was reviewed with; the template's words are left out."""
        evidence, (reviewed, template) = record.evidence, as_printed(record)

        def cited(text: str) -> Sentence:
            if origins := reviewed.get(plain(text)):
                citations = existing((citation for origin in origins for citation in origin.citations), evidence)
                return Sentence(text=text, kind=origins[0].kind, citations=citations, author="code")
            return receipts([text], evidence, self._panel.names)[0]

        def sources(sentences: Sequence[Sentence]) -> Evidence:
            """A week's articles are too many for one prompt. What reads as an opinion may still be about one."""
            citations = (c for sentence in sentences for c in sentence.citations or find(sentence.text, evidence))
            return {citation.article: evidence[citation.article] for citation in citations}

        paragraphs = paragraphs_of(markdown, without=[*template, *self._standing_text()])
        return self._check([[cited(text) for text in paragraph] for paragraph in paragraphs], sources)

    def _standing_text(self) -> list[str]:
        own = self._panel.issue
        return [sentence for text in (own.intro, own.sponsor, own.footer) for sentence in sentences_of(text)]

    def _check(
        self, paragraphs: Sequence[Sequence[Sentence]], sources: Callable[[Sequence[Sentence]], Evidence]
    ) -> list[Checked]:
        parts = [each[start : start + _AT_ONCE] for each in paragraphs for start in range(0, len(each), _AT_ONCE)]

        def check(place: int) -> list[Checked]:
            part, earlier = parts[place], parts[place - 1] if place else ()
            before = " ".join(sentence.text for sentence in earlier)
            checks = check_paragraph(self._asker, self._panel, part, sources([*earlier, *part]), before=before)
            return list(map(_checked, part, checks))

        return [checked for part in self._asker.each(check, range(len(parts)), "Checking") for checked in part]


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


def _checked(sentence: Sentence, check: SentenceCheck) -> Checked:
    if sentence.author == "code":
        passed = "unchanged since the review"
    elif check.kind == "opinion":
        passed = "it reads as an opinion, with no figure or quotation that the sources lack"
    else:
        passed = "no check found a fault"
    return Checked(sentence.text, check.kind, check.status, check.code, check.reason or passed, check.citations)


def as_printed(record: Record) -> tuple[dict[str, list[Sentence]], list[str]]:
    """Each printed sentence that was reviewed, with the draft's sentences behind it; and those of the template."""
    worded = [(wording(sentence.text), sentence) for sentence in record.draft.sentences.values()]
    reviewed, template = {}, []
    for text in sentences_of(render.issue_markdown(record)):
        words = wording(text)
        # A printed sentence may also be a part of one of the draft's, or a quotation of several.
        origins = [sentence for theirs, sentence in worded if theirs == words][:1]
        origins = origins or [sentence for theirs, sentence in worded if theirs in words or words in theirs]
        if not origins:
            template.append(text)
        elif all(origin.author != "curator" for origin in origins):
            reviewed[plain(text)] = origins
    return reviewed, template
