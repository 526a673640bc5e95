"""Put the approved revision in the newsletter service as a draft: one for each issue, however often it is asked."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager

from masthead import render
from masthead.domain.curation.edits import envelope
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.evidence.manuscript import sentences_of
from masthead.domain.values import Value
from masthead.ports.delivery import Drafts, Letter
from masthead.steps.context import Context
from masthead.steps.curation.issues import approved_revision
from masthead.store.repository import Repository

LEASE = dt.timedelta(minutes=2)  # longer than a delivery's calls can take


class Delivery(Value):
    draft: str | None = None  # the service's id
    run: str | None = None  # the revision that it holds
    busy_since: dt.datetime | None = None


def deliver(context: Context, drafts: Drafts, run_id: str) -> str:
    state = context.runs.state(run_id)
    issue = f"{state.panel}-{state.date}"
    repository = Repository(context.table, "deliveries", f"issue#{issue}", Delivery)
    with _alone(context, repository) as delivery:
        if (approved := approved_revision(context, state)) is None:
            return "No revision of this issue is approved, so Buttondown was left alone."
        # A reply that was lost may have made a draft whose id was never stored.
        draft = delivery.draft if delivery.draft and drafts.status(delivery.draft) else drafts.find(issue)
        if draft and (draft, approved.id) == (delivery.draft, delivery.run):
            return "Buttondown already has this revision."  # and perhaps the curator's touches since
        if draft and (status := drafts.status(draft)) != "draft":
            raise MastheadError(f"This issue is no longer a draft in Buttondown ({status}), so it was left alone.")
        record = context.runs.open(approved.id).record()
        fields, body = envelope(render.issue_markdown(record))
        letter = Letter(issue, render.subject(record), " ".join(sentences_of(fields.get("preview", ""))), body)
        if draft:
            drafts.update(draft, letter)
        repository.put(Delivery(draft=draft or drafts.create(letter), run=approved.id))
    return f"The draft in Buttondown is {'updated' if draft else 'ready'}. Nothing has been sent."


@contextmanager
def _alone(context: Context, repository: Repository[Delivery]) -> Iterator[Delivery]:
    """Two approvals at once would each find no draft, and each make one."""
    now = context.now()

    def leased(stored: Delivery | None) -> Delivery:
        if stored and stored.busy_since and now - stored.busy_since < LEASE:
            raise Outage("This issue is already on its way to Buttondown. Approve again in two minutes to make sure.")
        return (stored or Delivery()).model_copy(update={"busy_since": now})

    delivery = repository.update(leased)
    try:
        yield delivery
    finally:
        repository.update(lambda stored: (stored or delivery).model_copy(update={"busy_since": None}))
