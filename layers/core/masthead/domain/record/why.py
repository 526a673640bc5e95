"""Where an article left the funnel, or why it stayed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import Mark
from masthead.domain.debate.disputes import STANCES, Contest
from masthead.domain.debate.takes import Take
from masthead.domain.evaluation.shortlist import Score, Shortlist, could_run, score
from masthead.domain.evaluation.verdicts import Absence, Verdict
from masthead.domain.issue.plan import Plan
from masthead.domain.panel.panel import Panel
from masthead.domain.record.phrases import call, call_name, ending, place, position_name, seat_name, side_name
from masthead.domain.runs.run import Exit, RunState, Source
from masthead.domain.values import counted

_BRING_IN = "Marking it up puts it before the next panel."


@dataclass(frozen=True)
class Topic:
    heading: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Explanation:
    article: Article
    answer: str
    topics: Sequence[Topic] = ()


@dataclass(frozen=True)
class StoryTrace:
    """What one run did with one story of its pool. A stage that the run has not reached is None."""

    state: RunState
    panel: Panel
    source: Source
    verdicts: Sequence[Verdict] = ()
    absences: Sequence[Absence] = ()
    shortlist: Shortlist | None = None
    thread: Sequence[Source] = ()  # the other stories of its thread
    takes: Sequence[Take] = ()
    contests: Sequence[Contest] = ()
    plan: Plan | None = None


def explain_hearing(article: Article, mark: Mark, hearing: StoryTrace) -> Explanation:
    """`article` is the story that was heard or one of its copies, and `mark` is as it stands now."""
    source = hearing.source
    answer = _fate(hearing)
    if article.id != source.id:
        answer = f"This is a copy, and counts as {source.publisher}’s “{source.title}” ({source.url}). {answer}"
    topics = [
        Topic("Run", [_run(hearing.state)]),
        Topic("Classification", list(_classification(article))),
        Topic("Your mark", [*_mark(source.mark), *_note_replies(hearing), *_late(mark, source.mark, hearing.state)]),
        Topic("Score", list(_score(hearing))),
        Topic("First verdicts", list(_verdicts(hearing))),
        Topic("Read with", [f"{other.title} ({other.publisher})" for other in hearing.thread]),
        Topic("Quick takes", [_take(take, hearing.panel) for take in hearing.takes]),
        *(Topic(f"Dispute, {c.outcome}", list(_dispute(c, hearing.panel))) for c in hearing.contests),
    ]
    return _explanation(article, answer, topics)


def explain_exit(article: Article, mark: Mark, reason: Exit, panel: Panel, state: RunState | None) -> Explanation:
    """Why it is not in a run's pool or, with no `state`, why it would not be in the next one's."""
    topics = [
        Topic("Run", [_run(state) if state else "No run has seen it."]),
        Topic("Classification", list(_classification(article))),
        Topic("Your mark", [*_mark(mark), *(_late(mark, mark, state) if state else ())]),
    ]
    return _explanation(article, f"Out before the panel: {_turned_away(article, reason, panel)}", topics)


def _turned_away(article: Article, reason: Exit, panel: Panel) -> str:
    match reason:
        case "backlog":
            return (
                "it is backlog (over a week old when first seen, or undated on its feed’s first reading), "
                f"so no model reads it. {_BRING_IN}"
            )
        case "no_text":
            return "neither its feed nor its page gave any text."
        case "unclassified":
            cause = article.unclassified.rstrip(".") or "it was still waiting its turn"
            return f"it was not classified ({cause}). {_BRING_IN}"
        case "off_topic":
            relevance = f"is {article.classification.relevance} of 10" if article.classification else "is too low"
            return (
                f"it is off topic. Its relevance {relevance}, and the panel reads what has "
                f"{panel.rules.relevance} or more. {_BRING_IN}"
            )
        case "marked_down":
            return "you marked it down."
        case "printed":
            return "the story was in an earlier issue."
        case "copy":
            return "it is a copy of another story, and a story counts once."
    assert_never(reason)


def explain_unseen(article: Article, mark: Mark, *, in_time: bool) -> Explanation:
    """An article that no run has seen and that no rule on its merits keeps out."""
    if not in_time:
        answer = (
            f"Out before the panel: it was first seen on {article.first_seen:%Y-%m-%d}, outside the days that "
            f"any run has covered or the next will. {_BRING_IN}"
        )
    elif article.classification or mark.up or mark.note:
        answer = "Waiting: no run has seen it yet. It is in the pool for the next one."
    else:
        answer = "Waiting: it has not been classified yet. The next `masthead ingest` or `masthead run` does that."
    topics = [Topic("Classification", list(_classification(article))), Topic("Your mark", list(_mark(mark)))]
    return _explanation(article, answer, topics)


def _explanation(article: Article, answer: str, topics: Sequence[Topic]) -> Explanation:
    return Explanation(article, answer.strip(), [topic for topic in topics if topic.lines])


def _fate(hearing: StoryTrace) -> str:
    story, panel, shortlist, picks = hearing.source.id, hearing.panel, hearing.shortlist, hearing.plan
    if shortlist is None:
        return "In the pool. The run has not made its shortlist yet."
    if picks and (printed := [pick for pick in picks.printed if pick.article == story]):
        lead = " (the lead)" if story in picks.pieces[0].articles else ""
        places = " and ".join(place(pick.section, panel) for pick in printed)
        return f"In the issue of {hearing.state.date}: {places}{lead}. {printed[0].reason}"
    if story in shortlist.articles:
        if picks is None:
            return "Shortlisted. The run has not made its picks yet."
        return f"Shortlisted, and left out of the issue. {picks.left_out.get(story, '')}"
    return f"Read by the panel, and not shortlisted. {why_no_seat(hearing.source, hearing.verdicts, shortlist, panel)}"


def why_no_seat(source: Source, verdicts: Sequence[Verdict], shortlist: Shortlist, panel: Panel) -> str:
    if not could_run(source, verdicts):
        return "Every member skipped it."
    backers, total = sum(verdict.backs for verdict in verdicts), score(source, verdicts, panel).total
    by_score = [seat.score.total for seat in shortlist.seats if seat.reason == "score"]
    bar = f"the last seat given by score took {min(by_score)}" if by_score else "every seat was a kept one"
    tie = ", and it lost the tie" if total in by_score else ""
    return f"{backers} of {counted(len(verdicts), 'verdict')} backed it. It scored {total}; {bar}{tie}."


def _score_of(hearing: StoryTrace) -> Score:
    seats = hearing.shortlist.seats if hearing.shortlist else ()
    seated = (seat.score for seat in seats if seat.article == hearing.source.id)
    return next(seated, None) or score(hearing.source, hearing.verdicts, hearing.panel)


def _score(hearing: StoryTrace) -> Iterator[str]:
    if hearing.shortlist is None:
        return
    own = _score_of(hearing)
    capped = f", capped at {own.cap}" if own.uncapped > own.cap else ""
    yield " + ".join(f"{term.points} ({term.label})" for term in own.terms) + f" = {own.uncapped}{capped}"
    for rank, seat in enumerate(hearing.shortlist.seats, 1):
        if seat.article == own.article:
            yield f"Number {rank} of {len(hearing.shortlist.seats)} on the shortlist, with {seat_name(seat.reason)}."


def _verdicts(hearing: StoryTrace) -> Iterator[str]:
    for verdict in sorted(hearing.verdicts, key=lambda verdict: verdict.warmth, reverse=True):
        name = hearing.panel.member(verdict.member).name
        yield f"{name} ({call_name(call(verdict)).lower()}, confidence {verdict.confidence}): {verdict.assessment}"
        if verdict.case_against:
            yield f"{name} (the case against): {verdict.case_against}"
    for absence in hearing.absences:
        yield f"{hearing.panel.member(absence.member).name} (absent): {absence.reason}"


def _take(take: Take, panel: Panel) -> str:
    position = f"{panel.member(take.member).name} ({position_name(take.position)}, confidence {take.confidence})"
    return f"{position}: {take.line}" if take.line else position


def _dispute(contest: Contest, panel: Panel) -> Iterator[str]:
    yield contest.dispute.proposition + (" (Assigned.)" if contest.dispute.origin == "assigned" else "")
    for stance in STANCES:
        name, closing = panel.member(contest.dispute.side(stance).member).name, contest.closing(stance)
        side = f"{name} ({side_name(stance).lower()}, {ending(closing.exit)})"
        yield f"{side}: {closing.point}" if closing.point else side


def _run(state: RunState) -> str:
    return f"{state.id}, {_progress(state)}. {state.error}".strip()


def _progress(state: RunState) -> str:
    match state.status:
        case "running":
            return "not finished"
        case "failed":
            return "stopped"
        case "finished":
            return state.decision or "a draft"
    assert_never(state.status)


def _classification(article: Article) -> Iterator[str]:
    if found := article.classification:
        kind = found.article_type and found.article_type.replace("_", " ")
        labels = filter(None, (f"Relevance {found.relevance} of 10", found.pillar, kind, found.urgency))
        yield f"{', '.join(labels)} (by {found.model}). {found.summary}".strip()


def _mark(mark: Mark) -> Iterator[str]:
    if mark.vote:
        yield f"Marked {mark.vote}."
    if mark.note:
        yield f"Note: {mark.note}"


def _note_replies(hearing: StoryTrace) -> Iterator[str]:
    for reply in hearing.plan.notes if hearing.plan else ():
        if reply.article == hearing.source.id:
            yield f"{'Followed' if reply.followed else 'Not followed'}: {reply.reason}"


def _late(mark: Mark, shown: Mark, state: RunState) -> Iterator[str]:
    """The clock is not enough: a mark can be dated just before a run is frozen, and stored just after."""
    notes = [line for line in mark.note.splitlines() if line not in shown.note.splitlines()]
    if notes or (mark.vote and not shown.vote) or (mark.at and mark.at > state.frozen_at):
        made = f"marked it {mark.vote}" if mark.vote else "left a note"
        yield f"You {made} after this run began. That counts from the next run."
        yield from (f"Note: {note}" for note in notes)
