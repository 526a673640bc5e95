"""Trace one article through the runs, reading only the items that concern it."""

from collections.abc import Callable, Sequence

from masthead.domain.articles import Article
from masthead.domain.marks import Mark
from masthead.domain.panel import Panel
from masthead.domain.pool import carries, earlier_issues, pool, window_start
from masthead.domain.run import Exit, RunState, Source
from masthead.domain.why import Explanation, Hearing, explain_exit, explain_hearing, explain_unseen
from masthead.steps.newsroom import Newsroom
from masthead.store.runs import Dossier


def why(room: Newsroom, article: Article, panel: Callable[[], Panel]) -> Explanation:
    """The latest run that saw the article answers. `panel` is read only if none has."""
    mark = room.marks.on(article.id)
    weeks = sorted((s for s in room.runs.states.values() if s.kind == "week"), key=lambda s: s.rank, reverse=True)
    # Only a mark brings an article into a run whose cut-off it missed.
    for state in (state for state in weeks if mark.at or state.cutoff >= article.first_seen):
        dossier = room.runs.dossier(state.id)
        if source := dossier.pool.get(article.id):
            return explain_hearing(article, mark, _hearing(dossier, state, source))
        if departure := dossier.departures.get(article.id):
            heard = _heard_as_one_story(room, article, departure.exit, state, weeks)
            if heard:
                return explain_hearing(article, mark, heard)
            return explain_exit(article, mark, departure.exit, dossier.run.panel, state)
    return _unseen(room, article, mark, weeks, panel())


def _heard_as_one_story(
    room: Newsroom, article: Article, reason: Exit, state: RunState, weeks: Sequence[RunState]
) -> Hearing | None:
    """A copy shares the fate of its story in the same run, and what was printed has that of its issue."""
    if reason == "printed":
        state = next((earlier for earlier in weeks if article.story in earlier.stories), state)
    elif reason != "copy":
        return None
    dossier = room.runs.dossier(state.id)
    # The first copy seen stands for a story, unless the curator marked up another.
    source = dossier.pool.get(article.story) or next(
        (source for source in dossier.sources.values() if source.story == article.story), None
    )
    return _hearing(dossier, state, source) if source else None


def _hearing(dossier: Dossier, state: RunState, source: Source) -> Hearing:
    keys = [f"{member.id}#{source.id}" for member in dossier.run.panel.judges]
    verdicts = {key: verdict for key in keys if (verdict := dossier.verdicts.get(key))}
    takes, challenge = dossier.takes.get(), dossier.challenge.get()
    return Hearing(
        state=state,
        panel=dossier.run.panel,
        source=source,
        verdicts=list(verdicts.values()),
        absences=[absence for key in keys if key not in verdicts and (absence := dossier.absences.get(key))],
        shortlist=dossier.shortlist.get(),
        takes=[take for take in takes.takes if take.article == source.id] if takes else (),
        contests=[c for c in challenge.contests if source.id in c.dispute.articles] if challenge else (),
        picks=dossier.picks.get(),
    )


def _unseen(room: Newsroom, article: Article, mark: Mark, weeks: Sequence[RunState], panel: Panel) -> Explanation:
    """Apply the rules that the next run will."""
    now = room.now()
    issues = earlier_issues(weeks, panel.id, now.date())
    copies = {copy.id: copy for copy in (room.articles.get(article.story), article) if copy}
    marks = {copy: room.marks.on(copy) for copy in copies}
    reason = pool(copies.values(), marks, issues, panel.rules).exits.get(article.id)
    awaits_its_turn = reason == "unclassified" and not article.unclassified
    if reason and not awaits_its_turn:
        return explain_exit(article, mark, reason, panel, None)
    in_time = article.first_seen > window_start(issues, now, panel.rules) or carries(mark, issues)
    return explain_unseen(article, mark, in_time=in_time)
