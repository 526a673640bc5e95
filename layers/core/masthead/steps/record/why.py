"""Trace one article through the runs, reading only the items that concern it."""

from collections.abc import Callable

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import Mark
from masthead.domain.panel.panel import Panel
from masthead.domain.record.why import Explanation, StoryTrace, explain_exit, explain_hearing, explain_unseen
from masthead.domain.runs.pool import carries, earlier_issues, pool, window_start
from masthead.domain.runs.run import Exit, RunState, Source
from masthead.steps.context import Context
from masthead.steps.curation.issues import issues
from masthead.store.history import History
from masthead.store.runs import RunStore


def why(context: Context, article: Article, panel: Callable[[], Panel]) -> Explanation:
    """The current revision of the latest issue that saw the article answers. `panel` is read only if none has."""
    mark = context.marks.on(article.id)
    weeks = [issue.current or issue.latest for issue in issues(context)]
    # Only a mark brings an article into a run whose cut-off it missed.
    for state in (state for state in weeks if mark.at or state.cutoff >= article.first_seen):
        run_store = context.runs.open(state.id)
        if source := run_store.pool.get(article.id):
            return explain_hearing(article, mark, _hearing(run_store, state, source))
        if departure := run_store.departures.get(article.id):
            heard = _heard_as_one_story(context, article, departure.exit, state)
            if heard:
                return explain_hearing(article, mark, heard)
            return explain_exit(article, mark, departure.exit, run_store.run.panel, state)
    return _unseen(context, article, mark, panel())


def _heard_as_one_story(context: Context, article: Article, reason: Exit, state: RunState) -> StoryTrace | None:
    """A copy shares the fate of its story in the same run, and what was printed has that of its issue."""
    if reason == "printed":
        counted = earlier_issues(context.runs.states.values(), state.panel, state.date)
        state = next((earlier for earlier in reversed(counted) if article.story in earlier.stories), state)
    elif reason != "copy":
        return None
    run_store = context.runs.open(state.id)
    # The first copy seen stands for a story, unless the curator marked up another.
    source = run_store.pool.get(article.story) or next(
        (source for source in run_store.sources.values() if source.story == article.story), None
    )
    return _hearing(run_store, state, source) if source else None


def _hearing(run_store: RunStore, state: RunState, source: Source) -> StoryTrace:
    keys = [f"{member.id}#{source.id}" for member in run_store.run.panel.judges]
    verdicts = {key: verdict for key in keys if (verdict := run_store.verdicts.get(key))}
    takes, challenge = run_store.takes.get(), run_store.challenge.get()
    threads = run_store.threads.get()
    thread = threads.with_story(source.id) if threads else None
    return StoryTrace(
        state=state,
        panel=run_store.run.panel,
        source=source,
        verdicts=list(verdicts.values()),
        absences=[absence for key in keys if key not in verdicts and (absence := run_store.absences.get(key))],
        shortlist=run_store.shortlist.get(),
        thread=[run_store.sources[a] for a in thread.articles if a != source.id] if thread else (),
        takes=[take for take in takes.takes if take.article == source.id] if takes else (),
        contests=[c for c in challenge.contests if source.id in c.dispute.articles] if challenge else (),
        plan=run_store.plan.get(),
    )


def _unseen(context: Context, article: Article, mark: Mark, panel: Panel) -> Explanation:
    """Apply the rules that the next run will."""
    now = context.now()
    earlier = earlier_issues(context.runs.states.values(), panel.id, now.date())
    copies = {copy.id: copy for copy in (context.articles.get(article.story), article) if copy}
    marks = {copy: context.marks.on(copy) for copy in copies}
    already_run = History(context.table).already_run_by(panel.id)
    reason = pool(copies.values(), marks, earlier, panel.rules, already_run).exits.get(article.id)
    awaits_its_turn = reason == "unclassified" and not article.unclassified
    if reason and not awaits_its_turn:
        return explain_exit(article, mark, reason, panel, None)
    in_time = article.first_seen > window_start(earlier, now, panel.rules) or carries(mark, earlier)
    return explain_unseen(article, mark, in_time=in_time)
