"""The morning's messages: the summary, and a card for each article."""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.articles.article import Article
from masthead.domain.slack.digest import STRONG, Digest
from masthead.domain.values import counted
from masthead.ports.chat import Message
from masthead.render.slack.blocks import Listing, link, message, sections, small_print, text, told
from masthead.render.text import day


def summary(today: dt.date, digest: Digest, waiting: int, failures: Sequence[str], *, again: bool) -> Message:
    """`waiting` articles have yet to be classified. `again`: the day has had a summary already."""
    headline = "Nothing more is new." if again and not digest.classified else _headline(digest, waiting, failures)
    details = []
    if digest.unshown:
        details.append(
            f"{counted(digest.unshown, 'more relevant story goes', 'more relevant stories go')} to the panel."
        )
    if digest.unusable:
        details.append(f"{counted(digest.unusable, 'article')} had no text or could not be classified.")
    if waiting:
        details.append(f"{counted(waiting, 'article waits', 'articles wait')} to be classified.")
    how = f"The best {len(digest.shown)} below: :+1: or :-1: marks one, and a reply in its thread is a note."
    return message(
        headline,
        *sections(f"*{_weekday(today)}*", headline, " ".join(details)),
        Listing(f"{counted(len(failures), 'feed')} failing", [text(failure) for failure in failures]),
        *small_print(how if digest.shown else "", "Paste a link to add an article."),
    )


def broken(today: dt.date, cause: str, failures: Sequence[str], stack: str) -> Message:
    headline = "The morning's reading did not finish."
    cure = f"What is unread waits for the next one. `masthead doctor --stack {stack}` looks for the fault."
    return message(
        headline,
        *sections(f":rotating_light: *{_weekday(today)}*", headline, f"> {told(cause)}", told(cure)),
        Listing(f"{counted(len(failures), 'feed')} failing", [text(failure) for failure in failures]),
    )


def card(article: Article, news: str = "") -> Message:
    found = article.classification
    labels = [article.publisher, day(article.published, year=False) if article.published else ""]
    if found:
        kind = (found.article_type or "").replace("_", " ")
        credibility = f"{found.credibility} credibility" if found.credibility else ""
        labels += [f"{found.relevance}/10", found.pillar or "", kind, credibility]
    flash = ":zap: *Breaking* " if found and found.urgency == "breaking" else ""
    blocks = (
        *sections(f"{flash}*{link(article.url, article.title)}*", text(found.summary) if found else "", told(news)),
        *small_print(*(text(label, 100) for label in labels)),
    )
    return Message(text(article.title) or "Untitled", blocks)


def _headline(digest: Digest, waiting: int, failures: Sequence[str]) -> str:
    if digest.classified:
        counts = f"{digest.classified:,} classified, {digest.strong:,} scored {STRONG}+, {digest.breaking:,} breaking."
        return counts if digest.shown or digest.unshown else f"{counts} Nothing new is on topic."
    if waiting or digest.unusable:
        return "Nothing was classified."
    return "Nothing new from the feeds that answered." if failures else "A quiet day: the feeds had nothing new."


def _weekday(date: dt.date) -> str:
    return f"{date:%A} {day(date, year=False)}"
