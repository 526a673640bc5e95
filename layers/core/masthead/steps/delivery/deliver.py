"""Put the approved revision in each newsletter service as a draft: one for an issue, however often it is asked."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from masthead.domain.errors import MastheadError, Outage
from masthead.ports.delivery import DRAFT, Fingerprints, Letter, RemoteDraft, Target
from masthead.render.issue.letter import letter
from masthead.steps.context import Context
from masthead.steps.curation.issues import approved_revision
from masthead.store.deliveries import Delivery, deliveries
from masthead.store.repository import Repository

LEASE = dt.timedelta(minutes=2)  # after which a delivery that never ended is taken to have crashed

_BY_HAND = "Paste issue.html into your newsletter service, or copy from paste.html for Substack or beehiiv."


def deliver(context: Context, targets: Sequence[Callable[[], Target]], run_id: str) -> str:
    """Says what was done. One service's failure does not keep the draft from another, and is raised at the end."""
    if not targets:
        return _BY_HAND
    news, errors = [], []
    for connect in targets:
        try:
            news.append(_deliver(context, connect(), run_id))
        except MastheadError as error:
            news.append(str(error))
            errors.append(error)
    if errors:
        failure = Outage if any(isinstance(error, Outage) for error in errors) else MastheadError
        raise failure(f"{' '.join(news)} The approval is kept; approve again to retry.") from errors[0]
    return " ".join(news)


def _deliver(context: Context, target: Target, run_id: str) -> str:
    state = context.runs.state(run_id)
    issue = f"{state.panel}-{state.date}"
    stored = deliveries(context.table, issue, target.NAME)
    with _alone(context, stored, target) as delivery:
        if (approved := approved_revision(context, state)) is None:
            return f"No revision of this issue is approved, so {target.NAME} was left alone."
        draft = _find(target, delivery, issue)
        if draft and (draft.id, approved.id) == (delivery.draft, delivery.run):
            return f"{target.NAME} already has this revision: {draft.url}"  # and perhaps the curator's touches since
        new = _letter(context, issue, approved.id)
        ours = _written(context, target, delivery, issue) | target.fingerprints(new)
        if draft:
            _refuse_unless_untouched(target, draft, ours)
        stored.put(delivery.writing(ours))
        written = target.update(draft.id, new) if draft else target.create(new)
        stored.put(Delivery(draft=written.id, run=approved.id, written=tuple(sorted(written.fingerprints))))
    if written.status != DRAFT:
        raise MastheadError(f"{target.NAME} was asked for a draft, and says that it is {written.status}. Check it now.")
    return f"The draft in {target.NAME} is {'updated' if draft else 'ready'}, and nothing has been sent: {written.url}"


def _find(target: Target, delivery: Delivery, issue: str) -> RemoteDraft | None:
    if delivery.draft and (draft := target.read(delivery.draft)):
        return draft
    found = target.find(issue)  # a reply that was lost may have made a draft whose id was never stored
    return target.read(found) if found else None


def _written(context: Context, target: Target, delivery: Delivery, issue: str) -> Fingerprints:
    if delivery.run and not delivery.written:  # format 1 kept no fingerprints
        return target.fingerprints(_letter(context, issue, delivery.run))
    return frozenset(delivery.written)


def _refuse_unless_untouched(target: Target, draft: RemoteDraft, ours: Fingerprints) -> None:
    if draft.status != DRAFT:
        raise MastheadError(f"This issue is no longer a draft in {target.NAME} ({draft.status}), so it was left alone.")
    if not draft.fingerprints <= ours:
        raise MastheadError(
            f"The draft in {target.NAME} was edited there, so it was left alone. To replace it, delete it first."
        )


def _letter(context: Context, issue: str, run_id: str) -> Letter:
    return letter(context.runs.open(run_id).record(), issue)


@contextmanager
def _alone(context: Context, stored: Repository[Delivery], target: Target) -> Iterator[Delivery]:
    """Two approvals at once would each find no draft, and each make one."""
    now = context.now()

    def leased(delivery: Delivery | None) -> Delivery:
        if delivery and delivery.busy_since and now - delivery.busy_since < LEASE:
            raise Outage(f"This issue is already on its way to {target.NAME}. Give it two minutes.")
        return (delivery or Delivery()).busy(now)

    delivery = stored.update(leased)
    try:
        yield delivery
    finally:
        stored.update(lambda latest: (latest or delivery).busy(None))
