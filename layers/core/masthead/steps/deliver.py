"""Put the approved revision in the newsletter service as a draft: one for each issue, however often it is asked."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager

from masthead import render
from masthead.domain.edits import envelope
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.manuscript import sentences_of
from masthead.domain.values import Value
from masthead.ports.delivery import Drafts, Letter
from masthead.steps.decide import approved_revision
from masthead.steps.newsroom import Newsroom
from masthead.store.shelf import Shelf

LEASE = dt.timedelta(minutes=2)  # longer than a delivery's calls can take


class Delivery(Value):
    draft: str | None = None  # the service's id
    run: str | None = None  # the revision that it holds
    busy_since: dt.datetime | None = None


def deliver(room: Newsroom, drafts: Drafts, run_id: str) -> str:
    state = room.runs.state(run_id)
    issue = f"{state.panel}-{state.date}"
    shelf = Shelf(room.table, "deliveries", f"issue#{issue}", Delivery)
    with _alone(room, shelf) as delivery:
        if (approved := approved_revision(room, state)) is None:
            return "No revision of this issue is approved, so Buttondown was left alone."
        # A reply that was lost may have made a draft whose id was never stored.
        draft = delivery.draft if delivery.draft and drafts.status(delivery.draft) else drafts.find(issue)
        if draft and (draft, approved.id) == (delivery.draft, delivery.run):
            return "Buttondown already has this revision."  # and perhaps the curator's touches since
        if draft and (status := drafts.status(draft)) != "draft":
            raise MastheadError(f"This issue is no longer a draft in Buttondown ({status}), so it was left alone.")
        record = room.runs.dossier(approved.id).record()
        fields, body = envelope(render.issue_markdown(record))
        letter = Letter(issue, render.subject(record), " ".join(sentences_of(fields.get("preview", ""))), body)
        if draft:
            drafts.update(draft, letter)
        shelf.put(Delivery(draft=draft or drafts.create(letter), run=approved.id))
    return f"The draft in Buttondown is {'updated' if draft else 'ready'}. Nothing has been sent."


@contextmanager
def _alone(room: Newsroom, shelf: Shelf[Delivery]) -> Iterator[Delivery]:
    """Two approvals at once would each find no draft, and each make one."""
    now = room.now()

    def leased(stored: Delivery | None) -> Delivery:
        if stored and stored.busy_since and now - stored.busy_since < LEASE:
            raise Outage("This issue is already on its way to Buttondown. Approve again in two minutes to make sure.")
        return (stored or Delivery()).model_copy(update={"busy_since": now})

    delivery = shelf.update(leased)
    try:
        yield delivery
    finally:
        shelf.update(lambda stored: (stored or delivery).model_copy(update={"busy_since": None}))
