"""The week's messages: the draft, or why there is none."""

from collections.abc import Sequence

from masthead.domain.articles.article import Article
from masthead.domain.record.phrases import place
from masthead.domain.record.record import Record
from masthead.domain.runs.run import RunState
from masthead.domain.values import counted
from masthead.ports.chat import Message
from masthead.render.slack.blocks import button, link, listing, sections, small_print, text, told
from masthead.render.text import day, listed

_PAGES = {"issue.html": "Read the issue", "issue.md": "Markdown", "record.html": "See the record"}
_FEW = 6  # lines of a lesser list
_STANDING = {
    None: "Reply in the thread to ask for a revision. Nothing is sent to subscribers.",
    "approved": ":white_check_mark: *Approved.* Nothing is sent to subscribers.",
    "rejected": ":x: *Rejected.* Reply in the thread to ask for a revision.",
}


def draft(record: Record, pages: str | None, unread: Sequence[Article] = ()) -> Message:
    """`pages` is the address that the pages are under. `unread` were marked up, but have no text."""
    run, state, thesis = record.run, record.state, record.draft.thesis
    version = f"revision {state.revision}" if state.revision > 1 else "the draft"
    headline = f"{text(run.panel.name, 100)}, {day(run.date)}: {version} is ready"
    stance = text(thesis or record.draft.no_conclusion, 1_000)
    if record.lacks_a_thesis:
        stance = f"No conclusion. {stance}"
    unresolved = [text(c.dispute.proposition) for c in record.challenge.contests if c.outcome == "unresolved"]
    alarms = [text(f"{r.title}: {r.figure.rstrip('.')}. {r.cure}") for r in record.health if r.state == "alarm"]
    warnings = [f"“{text(f.before, 200)}” {text(f.reason, 300)}" for f in record.review.findings if not f.applied]
    buttons = [button("Approve", "approve", run.id, "primary"), button("Reject", "reject", run.id, "danger")]
    blocks = (
        *sections(f"*{headline}*", f"> {stance}"),
        *listing("Picks", _picks(record)),
        *listing("Unresolved disputes", unresolved, _FEW),
        *listing("Marked up, and left out", _left_out(record, unread)),
        *listing(":warning: Your words, which the checks doubt and did not change", warnings, _FEW),
        *listing(":warning: The panel's health", alarms),
        *sections(" · ".join(link(f"{pages}/{name}", label) for name, label in _PAGES.items()) if pages else ""),
        {"type": "actions", "elements": buttons},
        *small_print(_cost(record), _absent(record), _STANDING[state.decision]),
    )
    return Message(headline, blocks)


def failure(state: RunState | None, cause: str, stack: str) -> Message:
    if state:
        headline = f"The run {text(state.id)} stopped, so there is no draft yet."
        cure = f"`masthead run --stack {stack} --as-of {state.date}` resumes it, and pays for no answer twice."
    else:
        headline = "This week's run could not begin, so there is no draft."
        cure = f"`masthead run --stack {stack}` starts it."
    lines = (f":rotating_light: *{headline}*", f"> {told(cause)}", told(f"Once that is put right, {cure}"))
    return Message(headline, tuple(sections(*lines)))


def _picks(record: Record) -> list[str]:
    return [
        f"{link(source.url, source.title)} ({text(source.publisher, 100)}) · "
        + text(place(pick.section, record.run.panel), 100)
        for pick in record.plan.printed
        for source in [record.sources[pick.article]]
    ]


def _left_out(record: Record, unread: Sequence[Article]) -> list[str]:
    printed = {pick.article for pick in record.plan.printed}
    passed_over = [
        f"{link(source.url, source.title)}: {text(record.plan.left_out.get(source.id, 'It was not shortlisted.'))}"
        for source in record.sources.values()
        if source.mark.up and source.id not in printed
    ]
    return passed_over + [f"{link(article.url, article.title)}: Its page gave no text." for article in unread]


def _cost(record: Record) -> str:
    if record.run.models.provisional:
        return "No language model took part"
    return text(f"{record.usage.cost} for {counted(record.usage.calls, 'call')}")


def _absent(record: Record) -> str:
    names = dict.fromkeys(record.run.panel.member(absence.member).name for absence in record.absences)
    return text(f"{listed(names)} missed {counted(len(record.absences), 'verdict')}") if names else ""
