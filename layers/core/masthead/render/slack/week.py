"""The week's messages: the draft, or why there is none."""

from collections.abc import Sequence
from typing import assert_never

from masthead.domain.articles.article import Article
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.record.phrases import place
from masthead.domain.record.record import Record
from masthead.domain.runs.run import RunState
from masthead.domain.values import counted
from masthead.ports.chat import Message
from masthead.render.slack.blocks import Listing, button, link, message, sections, small_print, text, told
from masthead.render.text import day, listed

_PAGES = {"issue.html": "Read the issue", "issue.md": "Markdown", "paste.html": "Copy", "record.html": "See the record"}
_INDENT = "\N{EM SPACE}"
_FEW = 6  # lines of a lesser list


def draft(record: Record, pages: str | None, unread: Sequence[Article] = ()) -> Message:
    """`pages` is the address that the pages are under. `unread` were marked up, but have no text."""
    run, state, thesis = record.run, record.state, record.draft.thesis
    version = f"revision {state.revision}" if state.revision > 1 else "the draft"
    headline = f"{text(run.panel.name, 100)}, {day(run.date)}: {version} is ready"
    stance = text(thesis or record.draft.no_conclusion, 1_000)
    if record.lacks_a_thesis:
        stance = f"No conclusion. {stance}"
    disputes = [contest for contest in record.challenge.contests if contest.is_open]
    alarms = [text(f"{r.title}: {r.figure.rstrip('.')}. {r.cure}") for r in record.health if r.state == "alarm"]
    warnings = [f"“{text(f.before, 200)}” {text(f.reason, 300)}" for f in record.review.findings if not f.applied]
    buttons = [button("Approve", "approve", run.id, "primary"), button("Reject", "reject", run.id, "danger")]
    return message(
        headline,
        *sections(f"*{headline}*", f"> {stance}"),
        Listing("In this issue", [_piece(record, piece) for piece in record.plan.pieces]),
        Listing("Unresolved disputes", [text(contest.dispute.proposition) for contest in disputes], _FEW),
        Listing("Marked up, and left out", _left_out(record, unread)),
        Listing(":warning: Read these yourself: the checks doubt them, or could not be made", warnings, _FEW),
        Listing(":warning: The panel's health", alarms),
        *sections(" · ".join(link(f"{pages}/{name}", label) for name, label in _PAGES.items()) if pages else ""),
        {"type": "actions", "elements": buttons},
        *small_print(_cost(record), _absent(record), _standing(state)),
    )


def failure(state: RunState | None, cause: str, stack: str) -> Message:
    if state:
        headline = f"The run {text(state.id)} stopped, so there is no draft yet."
        cure = f"`masthead run --stack {stack} --as-of {state.date}` resumes it, and pays for no answer twice."
    else:
        headline = "This week's run could not begin, so there is no draft."
        cure = f"`masthead run --stack {stack}` starts it."
    lines = (f":rotating_light: *{headline}*", f"> {told(cause)}", told(f"Once that is put right, {cure}"))
    return Message(headline, tuple(sections(*lines)))


def _piece(record: Record, piece: PlannedPiece) -> str:
    """Its headline and section, with its stories beneath."""
    written = (s for s in record.draft.sections if s.is_story and set(s.articles) == set(piece.articles))
    headline = next((section.headline for section in written), "")
    sources = [record.sources[article] for article in piece.articles]
    stories = [f"{link(source.url, source.title)} ({text(source.publisher, 100)})" for source in sources]
    where = text(place(piece.section, record.run.panel), 100)
    if not headline:
        return f"\n{_INDENT}".join([f"{stories[0]} · {where}", *stories[1:]])
    return f"\n{_INDENT}".join([f"*{text(headline, 200)}* · {where}", *stories])


def _left_out(record: Record, unread: Sequence[Article]) -> list[str]:
    passed_over = [f"{link(source.url, source.title)}: {text(why)}" for source, why in record.marked_and_left_out]
    return passed_over + [f"{link(article.url, article.title)}: Its page gave no text." for article in unread]


def _standing(state: RunState) -> str:
    match state.decision:
        case None:
            return "Reply in the thread to ask for a revision. Nothing is sent to subscribers."
        case "approved":
            return ":white_check_mark: *Approved.* Nothing is sent to subscribers."
        case "rejected":
            return ":x: *Rejected.* Reply in the thread to ask for a revision."
    assert_never(state.decision)


def _cost(record: Record) -> str:
    if record.run.models.provisional:
        return "No language model took part"
    return text(record.bill)


def _absent(record: Record) -> str:
    names = dict.fromkeys(record.run.panel.member(absence.member).name for absence in record.absences)
    return text(f"{listed(names)} missed {counted(len(record.absences), 'verdict')}") if names else ""
