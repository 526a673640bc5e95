"""Acting on what curators say, within the three seconds that Slack allows.

A remark is stored before its message's subject is read, and a subject before the remarks on it are. So whichever
comes second finds the other, and the marks do not depend on the order of events.
"""

from masthead.domain.slack.remarks import Action, Click, Remark, SignIn, Subject, needs_worker, signals
from masthead.ports.chat import Worker
from masthead.steps.context import Context
from masthead.store.slack import Thread


def hear(context: Context, worker: Worker, act: Action) -> None:
    """Safe to repeat, which is how a request that failed halfway is finished."""
    if isinstance(act, Click | SignIn):
        worker.send(act)
        return
    thread = Thread(context.table, act.message)
    latest = thread.keep(act)
    subject = thread.subject()
    _mark(context, latest, subject)
    if needs_worker(latest, subject):
        worker.send(latest)


def watch(context: Context, message: str, subject: Subject) -> None:
    """Say what a message is about, and count what has been said of it already."""
    thread = Thread(context.table, message)
    subject = thread.widen(subject)
    for remark in thread.remarks():
        _mark(context, remark, subject)


def _mark(context: Context, remark: Remark, subject: Subject) -> None:
    for signal in signals(remark, subject):
        context.marks.record(signal)
