"""The slow half of what a curator asks for: reading a link, revising a draft, acting on a decision."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal, Protocol

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import NOTE_LIMIT
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.runs.run import RunState
from masthead.domain.slack.remarks import LINK_LIMIT, Click, Remark, SignIn, Subject
from masthead.domain.values import counted, fingerprint
from masthead.ports.chat import Message, Unconfirmed
from masthead.render.slack.blocks import notice, sections
from masthead.render.slack.day import card
from masthead.steps.desk import sign_in
from masthead.steps.slack.announcing import draft_message
from masthead.steps.slack.listening import watch
from masthead.steps.slack.posting import Poster, post_once, report_doubts
from masthead.store.slack import Lease, Thread

LONGEST_LEASE = 900  # seconds: a Lambda's limit


class Services(Protocol):
    """The steps that Slack can ask for, with their models and adapters supplied. Each is safe to repeat."""

    def read(self, url: str) -> Article: ...

    def classify(self) -> None: ...

    def revise(self, run_id: str, instruction: str, request: str) -> RunState:
        """Freeze the revision and set it going."""

    def decide(self, run_id: str, decision: Literal["approved", "rejected"], at: dt.datetime) -> RunState: ...

    def deliver(self, run_id: str) -> str: ...


def carry_out(poster: Poster, services: Services, act: Remark | Click) -> str:
    if isinstance(act, Click):
        return _once(poster, act, f"click#{act.message}#{act.at.isoformat()}", partial(_decide, poster, services, act))
    thread = Thread(poster.context.table, act.message)
    remark = thread.keep(act)  # it may have been edited or deleted since
    version, run = f"{remark.origin}#{remark.at.isoformat()}", thread.subject().run
    if remark.too_long:
        refusal = (
            f"That has {len(remark.text):,} characters, and the limit is {NOTE_LIMIT:,}. Edit it, and it will count."
        )
        _reply(poster, remark, f"long#{version}", refusal)
    if remark.links:
        return _once(poster, remark, f"paste#{version}", partial(_read_links, poster, services, remark))
    if run and remark.text and not remark.too_long:
        return _once(poster, remark, f"revise#{remark.origin}", partial(_revise, poster, services, remark, run))
    return "There was nothing to read or revise."


def offer_desk(poster: Poster, address: str | None, asked: SignIn) -> str:
    """Whoever has the link is signed in, so the rest of the channel must not see it."""
    if address:
        minutes = sign_in.LINK_LIFE.seconds // 60
        line = f"<{sign_in.link(poster.context, address)}|Open the desk>. The link works for {minutes} minutes."
        message = Message("Open the desk", tuple(sections(line)))
    else:
        message = notice("The desk is off. Deploy the stack with the parameter Desk=on.")
    with suppress(Unconfirmed):  # asking again is harmless
        poster.chat.whisper(message, asked.user)
    return "Answered a request for the desk."


def _once(poster: Poster, act: Remark | Click, key: str, work: Callable[[], str]) -> str:
    """The lease lasts as long as this invocation can, so a retry after a crash finds it expired."""
    leases, now = poster.channel.leases, poster.context.now()
    ours = Lease(until=now + dt.timedelta(seconds=min(poster.context.seconds_left(), LONGEST_LEASE)))

    def take(held: Lease | None) -> Lease:
        return held if held and (held.until is None or held.until > now) else ours

    if leases.update(take, key) is not ours:
        return "That is done, or under way."
    try:
        outcome = _explaining_failure(poster, act, key, work)
    except Exception:
        leases.delete(key)
        raise
    leases.put(Lease(until=None), key)
    return outcome + report_doubts(poster)


def _explaining_failure(poster: Poster, act: Remark | Click, key: str, work: Callable[[], str]) -> str:
    try:
        return work()
    except Outage as error:
        later = f"That has not worked yet. {error} If nothing follows in five minutes, please ask again."
        with suppress(MastheadError):
            _reply(poster, act, f"{key}#delayed", later)
        raise  # Lambda tries twice more
    except MastheadError as error:
        _reply(poster, act, f"{key}#failed", f"That did not work. {error}")
        return f"That failed: {error}"


def _read_links(poster: Poster, services: Services, paste: Remark) -> str:
    if len(paste.links) > LINK_LIMIT:
        raise MastheadError(f"The message has {len(paste.links)} links, and the limit is {LINK_LIMIT}. Split it.")
    with suppress(MastheadError):  # the links count even while Slack is refusing posts
        _reply(poster, paste, f"paste#{paste.origin}", f"Got it. Reading {counted(len(paste.links), 'link')}.")
    articles = {link: article for link in paste.links if (article := _read(poster, services, paste, link))}
    watch(poster.context, paste.message, Subject(articles={link: article.id for link, article in articles.items()}))
    delay = ""
    try:
        services.classify()
    except MastheadError as error:  # a marked-up article reaches the panel without it
        delay = f" It is not classified yet: {error}"
    for link, article in articles.items():
        article = poster.context.articles.get(article.id) or article
        news = _prospects(poster, article) + ("" if article.classification else delay)
        key, about = f"paste#{paste.origin}#{article.id}", Subject(articles={link: article.id})
        post_once(poster, key, card(article, news), f"{news} {link}", about=about, thread=paste.message)
    return f"Read and marked up {counted(len(articles), 'link')}."


def _prospects(poster: Poster, article: Article) -> str:
    if article.document is None:
        return f"Marked up, but the panel cannot read it. {article.unclassified} Paste another link to the story."
    for state in poster.context.runs.states.values():
        if state.decision == "approved" and article.story in state.stories:
            return f"This story is in the issue of {state.date}, and no story runs twice."
    return "Marked up for the next issue."


def _read(poster: Poster, services: Services, paste: Remark, link: str) -> Article | None:
    """One bad link does not cost the others."""
    try:
        return services.read(link)
    except Outage:
        raise
    except MastheadError as error:
        _reply(poster, paste, f"paste#{paste.origin}#{fingerprint(link)}", str(error))
        return None


def _revise(poster: Poster, services: Services, instruction: Remark, run_id: str) -> str:
    child = services.revise(run_id, instruction.text, f"slack:{instruction.origin}")
    news = f"Making revision {child.revision}. It will arrive in the channel as a new draft."
    _reply(poster, instruction, f"revise#{instruction.origin}", news)
    return f"Started the revision {child.id}."


def _decide(poster: Poster, services: Services, click: Click) -> str:
    was_approved = poster.context.runs.state(click.run).decision == "approved"
    state = services.decide(click.run, click.decision, click.at)
    if state.decision != click.decision:
        return f"A later decision on {state.id} stands."
    with suppress(MastheadError):  # the reply below says the same, and the remote draft matters more
        poster.chat.rewrite(click.message, draft_message(poster, state.id))
    if state.decision == "approved":
        news = _delivered(services, state.id)
    else:
        news = (
            "Rejected. If a draft of it is in your newsletter service, it stays there." if was_approved else "Rejected."
        )
    _reply(poster, click, f"click#{click.message}#{click.at.isoformat()}", news)
    return f"The run {state.id} is {state.decision}."


def _delivered(services: Services, run_id: str) -> str:
    try:
        return f"Approved. {services.deliver(run_id)}"
    except Outage:
        raise
    except MastheadError as error:
        return f"Approved. {error}"


def _reply(poster: Poster, act: Remark | Click, key: str, words: str) -> None:
    post_once(poster, key, notice(words), f"The reply “{words}”", thread=act.message)
