"""The curator's edited Markdown, as it is stored. What they wrote is what is published."""

import re

from masthead.domain.curation.paragraphs import bare, joined, paragraphs, unwrapped
from masthead.domain.errors import MastheadError
from masthead.domain.issue.draft import Draft
from masthead.domain.values import Value
from masthead.domain.voice.rewordings import Rewording

EDIT_LIMIT = 100_000  # bytes: five long issues, and with its draft still inside one stored item
MOST_PARAGRAPHS = 1_500  # pairing them takes time by the square

_FIELD = re.compile(r"^[^\w\n]*(subject|preview)[*_ ]*:[*_]*", re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"(?:^|\n)[-*_]{3,}\s*\Z")


class Edit(Value):
    """The text that a revision began from, and the draft as it stood with that text."""

    text: str
    draft: Draft
    guarded: tuple[int, ...] = ()  # the places of the paragraphs that the revision may not take out
    rewordings: tuple[Rewording, ...] = ()  # in this revision and those before it


class Conflict(Value):
    """Two versions of one paragraph, both of which were kept."""

    ours: str
    theirs: str


class SavedText(Value):
    """The curator's text between revisions."""

    revision: str  # the one whose text it is an edit of
    text: str
    taken_by: str | None = None  # a revision that began from this text, or from an earlier state of it
    conflicts: tuple[Conflict, ...] = ()


def refuse_unworkable(markdown: str) -> None:
    if not markdown.strip():
        raise MastheadError("The edited issue is empty. Check that it is the right file.")
    if len(markdown.encode(errors="replace")) > EDIT_LIMIT or len(paragraphs(markdown)) > MOST_PARAGRAPHS:
        raise MastheadError(f"An issue may have {EDIT_LIMIT:,} bytes and {MOST_PARAGRAPHS:,} paragraphs. Shorten it.")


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
