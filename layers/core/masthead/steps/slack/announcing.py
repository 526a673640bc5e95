"""Telling the curator how a run ended."""

from collections.abc import Callable

from masthead.domain.slack.remarks import Subject
from masthead.domain.values import fingerprint
from masthead.ports.chat import Message
from masthead.render.slack import week
from masthead.steps.context import Context
from masthead.steps.slack.pages import grant
from masthead.steps.slack.posting import Poster, post_once, report_doubts


def announce(context: Context, connect: Callable[[], Poster], run_id: str | None, cause: str | None) -> str:
    """There is no run if the schedule could not begin one."""
    state = context.runs.states.get(run_id) if run_id else None
    if state and not state.is_issue:
        return "The run is not an issue, so nothing was posted."
    poster = connect()
    if state and state.status == "finished":  # whatever became of this execution, there is a draft
        command = f"masthead run --stack {poster.stack} --as-of {state.date}"
        what = f"The draft {state.id}. `{command}` downloads it."
        post_once(poster, f"draft#{state.id}", draft_message(poster, state.id), what, about=Subject(run=state.id))
        return f"The draft {state.id} is announced in Slack.{report_doubts(poster)}"
    cause = cause or (state and state.error) or "No cause was recorded."
    attempt = f"{state.id}#{state.attempt}" if state else str(context.now().date())
    message = week.failure(state, cause, poster.stack)
    post_once(poster, f"failure#{attempt}#{fingerprint(cause)}", message, f"Word that the week's run failed: {cause}")
    return f"The failure is announced in Slack.{report_doubts(poster)}"


def draft_message(poster: Poster, run_id: str) -> Message:
    """As the run stands now, with links that are good from now."""
    context = poster.context
    record = context.runs.open(run_id).record()
    pages = f"{poster.api_url.rstrip('/')}/pages/{grant(context, run_id)}" if poster.api_url else None
    wanted = (article for article, out in record.exits.items() if out == "no_text" and context.marks.on(article).up)
    return week.draft(record, pages, [article for article in map(context.articles.get, wanted) if article])
