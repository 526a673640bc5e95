"""Finding the issue, and the revision of it, that a command means."""

from collections.abc import Iterable

from masthead.domain.articles.addresses import article_id
from masthead.domain.errors import MastheadError
from masthead.domain.runs.current import Issue, by_issue, current
from masthead.domain.runs.run import RunState
from masthead.steps.context import Context


def issues(context: Context) -> list[Issue]:
    """Newest first."""
    return by_issue(context.runs.states.values())[::-1]


def issue_of(context: Context, state: RunState) -> Issue:
    [issue] = by_issue(context.runs.states.values(f"{state.panel}-{state.date}-"))
    return issue


def newest_issue(context: Context) -> RunState | None:
    """The current revision of the newest issue that has one."""
    return next((issue.current for issue in issues(context) if issue.current), None)


def issue_to_act_on(context: Context, run_id: str | None) -> RunState:
    if (state := context.runs.state(run_id) if run_id else newest_issue(context)) is None:
        raise MastheadError(
            "There is no finished issue yet. Make one with `masthead run`, or add --sample for the sample's."
        )
    return state


def revisions_of(context: Context, run_id: str) -> list[RunState]:
    """A run and its revisions, which share one working text. A run made with --fresh has a text of its own."""
    state = context.runs.state(run_id)
    return [other for other in context.runs.states.values(state.first_run) if other.first_run == state.first_run]


def current_revision(context: Context, run_id: str) -> RunState:
    """Among `revisions_of` the run."""
    return finished_issue(current(revisions_of(context, run_id)) or context.runs.state(run_id))


def approved_revision(context: Context, of: RunState) -> RunState | None:
    return issue_of(context, of).approved


def stories_at(context: Context, urls: Iterable[str]) -> list[str]:
    """An address that no feed has brought yet stands for the story that it will be."""
    return [article.story if (article := context.articles.find(url)) else article_id(url) for url in urls]


def finished_issue(state: RunState) -> RunState:
    if not state.is_issue or state.status != "finished":
        raise MastheadError(f"The run {state.id} is not a finished issue. Finish it with `masthead run` first.")
    return state
