"""Threads: the moderator reads the shortlist in full, and groups the stories that bear on one question."""

from collections.abc import Iterable, Mapping

from masthead.domain.debate.disputes import overlap
from masthead.domain.debate.threads import Thread, Threads, threaded
from masthead.domain.evaluation.shortlist import Seat, Shortlist, ranked, score
from masthead.domain.evaluation.verdicts import by_article
from masthead.domain.runs.pairs import paired_groups
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.debate.threads import FormThreads
from masthead.steps.context import Context
from masthead.steps.history.recall import issues_before
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage
from masthead.store.runs import RunStore

RUNNERS_UP = 40  # the stories nearest to the shortlist, any of which may answer one that is on it
NAMED_BY_A_NOTE = 6  # the stories that each note is likeliest to mean
RECENT_ISSUES = 3  # in whose pools a note may name a story


def form_threads(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "threads")
    result = stage.run_store.threads.once(lambda: _threads(context, stage))
    _seat(result.brought_in, stage.run_store)
    arguable = sum(bool(thread.proposition) for thread in result.threads)
    return f"The stories make {counted(len(result.threads), 'thread')}, {arguable} with a proposition."


def _threads(context: Context, stage: Stage) -> Threads:
    run_store, shortlisted = stage.run_store, stage.run_store.shortlisted()
    if not shortlisted or run_store.takes.get():  # a run of format 1 was debated without threads
        return Threads(threads=threaded((), shortlisted))
    others = _others(context, run_store, shortlisted)
    question = FormThreads(
        panel=stage.panel,
        member=stage.panel.moderator,
        shortlisted=shortlisted,
        evidence=run_store.readable_evidence(shortlisted),
        verdicts=run_store.verdicts_on(shortlisted),
        pairs=paired_groups(shortlisted),
        others=others,
    )
    proposed: list[Thread] = []
    if isinstance(reply := stage.asker.answer(question), Missing):
        stage.default("Each story, and each of your pairs, is a thread of its own.", reply)
    else:
        proposed = question.threads(reply)
    threads = threaded(proposed, shortlisted)
    brought_in = (others[article] for thread in threads for article in thread.articles if article in others)
    return Threads(threads=threads, brought_in=tuple(brought_in))


def _others(context: Context, run_store: RunStore, shortlisted: Mapping[str, Source]) -> dict[str, Source]:
    """What a thread may bring in: the pool's runners-up, and what a note may mean, from this week or a recent one."""
    run = run_store.run
    pool = {article: source for article, source in run_store.sources.items() if article not in shortlisted}
    scores = ranked(pool.values(), by_article(run_store.verdicts.values()), run.panel)
    others = [pool[entry.article] for entry in scores[:RUNNERS_UP]]
    if notes := [source.mark.note for source in shortlisted.values() if source.mark.note]:
        recent = issues_before(context, run.panel.id, run.date)[-RECENT_ISSUES:]
        earlier = (source for issue in recent for source in context.runs.open(issue.id).sources.values())
        seen = {source.story for source in run_store.sources.values()}
        known = {source.id: source.unmarked() for source in earlier if source.story not in seen} | pool
        others += [source for note in notes for source in _likeliest(note, known.values())]
    return {source.id: source for source in others}


def _likeliest(note: str, sources: Iterable[Source]) -> list[Source]:
    def likeness(source: Source) -> float:
        return overlap(note, source.publisher) + overlap(note, source.title)

    return sorted(filter(likeness, sources), key=likeness, reverse=True)[:NAMED_BY_A_NOTE]


def _seat(brought_in: Iterable[Source], run_store: RunStore) -> None:
    """From here on, a story that was brought in is like any other on the shortlist."""
    for source in brought_in:
        if source.id not in (shortlist := run_store.shortlist.need()).articles:
            run_store.pool.put(source, source.id)
            run_store.departures.delete(source.id)
            own = score(source, run_store.verdicts_on([source.id])[source.id], run_store.run.panel)
            run_store.shortlist.put(Shortlist(seats=(*shortlist.seats, Seat(score=own, reason="thread"))))
