"""Telling the curator how a run ended."""

from masthead.domain.remarks import Subject
from masthead.domain.values import digest
from masthead.ports.chat import Message
from masthead.render.slack import week
from masthead.steps.newsroom import Newsroom
from masthead.steps.slack.pages import grant
from masthead.steps.slack.posting import Desk, post_once, report_doubts


def is_an_issue(room: Newsroom, run_id: str | None) -> bool:
    """An answer to a question is not. Only the schedule fails before there is a run."""
    state = room.runs.states.get(run_id) if run_id else None
    return state is None or state.kind == "week"


def announce(desk: Desk, run_id: str | None, cause: str | None) -> str:
    state = desk.room.runs.states.get(run_id) if run_id else None
    if state and state.status == "finished":  # whatever became of this execution, there is a draft
        command = f"masthead run --stack {desk.stack} --as-of {state.date}"
        what = f"The draft {state.id}. `{command}` downloads it."
        post_once(desk, f"draft#{state.id}", draft_message(desk, state.id), what, about=Subject(run=state.id))
        return f"The draft {state.id} is announced in Slack.{report_doubts(desk)}"
    cause = cause or (state and state.error) or "No cause was recorded."
    attempt = f"{state.id}#{state.attempt}" if state else str(desk.room.now().date())
    message = week.failure(state, cause, desk.stack)
    post_once(desk, f"failure#{attempt}#{digest(cause)}", message, f"Word that the week's run failed: {cause}")
    return f"The failure is announced in Slack.{report_doubts(desk)}"


def draft_message(desk: Desk, run_id: str) -> Message:
    """As the run stands now, with links that are good from now."""
    room = desk.room
    record = room.runs.dossier(run_id).record()
    pages = f"{desk.api_url.rstrip('/')}/pages/{grant(room, run_id)}" if desk.api_url else None
    wanted = (article for article, out in record.exits.items() if out == "no_text" and room.marks.on(article).up)
    return week.draft(record, pages, [article for article in map(room.articles.get, wanted) if article])
