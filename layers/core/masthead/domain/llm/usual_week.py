"""The calls of a usual week. What will be said is not known beforehand, so sizes are those of real weeks, rounded."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from masthead.domain.evaluation.verdicts import blocks
from masthead.domain.issue.review import AUDITS
from masthead.domain.llm.estimate import Calls
from masthead.domain.llm.models import Job, Models
from masthead.domain.panel.panel import Member, Panel

CLASSIFICATION, VERDICTS, CLOSE_READING = "Classification", "Verdicts", "Close reading"
_DEBATE, _WRITING, _REVIEW = "Debate", "Writing", "Review"

VERDICT = 280  # tokens: half are one sentence long
CONTENDERS_VERDICT = 330  # fewer of these are
_STORIES_A_DISPUTE, _STORIES_A_THESIS, _STORIES_A_PIECE = 2, 6, 1.3


def classification(articles: Sequence[float]) -> Iterator[Calls]:
    if articles:
        yield Calls(CLASSIFICATION, "classify", len(articles), own=fmean(articles), output=140, system=1_350)


def readings(
    panel: Panel, models: Models, articles: Sequence[float], rubric: float, personas: Mapping[str, float]
) -> Iterator[Calls]:
    def reading(stage: str, job: Job, readers: Sequence[Member], stories: int, output: int) -> Iterator[Calls]:
        """Members who share a model share the one write of each article to the cache."""
        chosen = [models.choose(job, reader.id) for reader in readers]
        for reader, model in zip(readers, chosen, strict=True):
            writes = stories / chosen.count(model)
            yield Calls(stage, job, stories, personas[reader.id], output, rubric, fmean(articles), writes, reader)

    yield from reading(VERDICTS, "first_reading", panel.judges, len(articles), VERDICT)
    for block in blocks(articles):
        yield Calls(VERDICTS, "edit", 1, 1_700 + 100 * len(block), 400 + 8 * len(block), member=panel.moderator)
    twice = [judge for judge in panel.judges if models.reads_twice(judge.id)]
    yield from reading(CLOSE_READING, "verdict", twice, min(len(articles), panel.close_readings), CONTENDERS_VERDICT)


def debate(panel: Panel, articles: Sequence[float]) -> Iterator[Calls]:
    article, editor, seats = fmean(articles), panel.moderator, min(len(articles), panel.seats)
    disputes, runners_up = min(seats, panel.rules.disputes), min(40, len(articles) - seats)
    yield Calls(_DEBATE, "edit", 1, 2_200 + seats * (article + 300) + 100 * runners_up, 150 * seats, member=editor)
    for judge in panel.judges:
        yield Calls(_DEBATE, "debate", 1, 1_900 + 350 * seats, 80 * seats, member=judge)

    disputed = min(seats, _STORIES_A_DISPUTE) * article
    yield Calls(_DEBATE, "debate", 4.1 * disputes, 1_800, 280, system=1_000, shared=disputed, writes=disputes)
    yield Calls(_DEBATE, "edit", 2 * disputes, 1_700, 150, member=editor)  # a ruling and a summing-up
    yield Calls(_DEBATE, "check", disputes, 2_300, 130)

    if panel.issue.thesis:
        read = min(seats, _STORIES_A_THESIS) * article
        yield Calls(_DEBATE, "edit", 2, 4_500, 600, system=3_300, shared=read, member=editor)
        for judge in panel.judges:
            yield Calls(_DEBATE, "debate", 1, 3_700, 150, member=judge)


def issue(panel: Panel, articles: Sequence[float]) -> Iterator[Calls]:
    editor, seats = panel.moderator, min(len(articles), panel.seats)
    pieces = min(seats, panel.most_pieces)
    printed = min(seats, pieces * _STORIES_A_PIECE) * fmean(articles)
    sources = printed / pieces
    yield Calls(_WRITING, "edit", 1, 2_300 + seats * (fmean(articles) + 400), 120 * pieces, member=editor)  # the plan
    yield Calls(_WRITING, "edit", pieces, 2_900 + sources, 1_200, system=4_000, member=editor)
    yield Calls(_WRITING, "edit", 1, 2_000 + 600 * pieces, 300 * pieces, member=editor)  # the edit

    sections = pieces + 2  # with the thesis and the subject; some are checked again after a correction
    yield Calls(_REVIEW, "check", 1.3 * sections, 650, 140, system=1_650, shared=sources, writes=sections)
    yield Calls(_REVIEW, "edit", 0.1 * sections, 2_500 + sources, 130, member=editor)  # mending
    yield Calls(_REVIEW, "review", len(AUDITS), 700 * pieces, 480, 1_600, printed + 3_000, member=panel.reviewer)
    yield Calls(_REVIEW, "edit", 1, 600 + 400 * pieces, 90, member=editor)  # the subject
