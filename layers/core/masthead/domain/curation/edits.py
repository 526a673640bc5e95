"""The curator's edited Markdown, as it is stored. What they wrote is what is published."""

import re
from collections.abc import Iterable

from masthead.domain.curation.paragraphs import bare, joined, paragraphs, unwrapped
from masthead.domain.errors import MastheadError
from masthead.domain.issue.draft import Draft
from masthead.domain.values import Value

EDIT_LIMIT = 100_000  # bytes: five long issues, and with its draft still inside one stored item
MOST_PARAGRAPHS = 1_500  # pairing them takes time by the square
MOST_REWORDINGS = 30

_FIELD = re.compile(r"^[^\w\n]*(subject|preview)[*_ ]*:[*_]*", re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"(?:^|\n)[-*_]{3,}\s*\Z")


class Rewording(Value):
    """A paragraph before and after the curator changed it. One that they added or cut has an empty side."""

    before: str
    after: str


class Edit(Value):
    """The text that a revision began from, and the draft as it stood with that text."""

    text: str
    draft: Draft
    guarded: tuple[int, ...] = ()  # the places of the paragraphs that the revision may not take out
    rewordings: tuple[Rewording, ...] = ()  # in this revision and those before it


class SavedText(Value):
    """The curator's text between revisions."""

    revision: str  # the one whose text it is an edit of
    text: str
    taken_by: str | None = None  # a revision that began from this text, or from an earlier state of it


def refuse_unworkable(markdown: str) -> None:
    if not markdown.strip():
        raise MastheadError("The edited issue is empty. Check that it is the right file.")
    if len(markdown.encode(errors="replace")) > EDIT_LIMIT or len(paragraphs(markdown)) > MOST_PARAGRAPHS:
        raise MastheadError(f"An issue may have {EDIT_LIMIT:,} bytes and {MOST_PARAGRAPHS:,} paragraphs. Shorten it.")


def net_rewordings(rewordings: Iterable[Rewording]) -> tuple[Rewording, ...]:
    """A paragraph that was changed twice counts once, and one that was changed back not at all."""
    origins: dict[str, str] = {}  # by how each now reads
    cut = []
    for change in rewordings:
        origin = origins.pop(change.before, change.before)
        if change.after:
            origins[change.after] = origin
        else:
            cut.append((origin, ""))
    pairs = [*((origin, now) for now, origin in origins.items()), *cut]
    return tuple(Rewording(before=before, after=after) for before, after in pairs if before != after)[:MOST_REWORDINGS]


def shared_with(markdown: str, issue: str) -> float:
    """The share of an issue's paragraphs that a text has, word for word."""
    known = set(bare(issue))
    return len(known & set(bare(unwrapped(markdown, issue)))) / len(known)


def envelope(markdown: str) -> tuple[dict[str, str], str]:
    """The subject and preview at the top, still as Markdown, and the body below them."""
    body = paragraphs(markdown)
    fields: dict[str, str] = {}
    while body and not (parts := _FIELD.split(_RULE.sub("", body[0]).strip()))[0]:
        fields |= {name.lower(): " ".join(text.split()) for name, text in zip(parts[1::2], parts[2::2], strict=True)}
        del body[0]
    return fields, joined(body)
