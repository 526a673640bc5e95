"""A newsletter's past issues, from its feed, a folder of files, or its service's export."""

import csv
import datetime as dt
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from masthead.adapters.documents.html_text import blocks_from_html
from masthead.adapters.documents.mail import read_mail
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.feeds import Bookmark
from masthead.domain.voice.past_issues import PastIssue
from masthead.ports.sources import ArticleSource, Unreadable

MOST_ISSUES = 500  # the latest
FILE_BYTES = 5_000_000

_ISSUE_FILES = (".html", ".htm", ".md", ".markdown", ".txt", ".eml")
_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---\r?\n", re.DOTALL)
_LONG_AGO = dt.datetime.min.replace(tzinfo=dt.UTC)

File = Path | zipfile.Path


def past_issues(address: str, feeds: ArticleSource) -> list[PastIssue]:
    """Latest first. `address` is on the web or an absolute path."""
    path = Path(address)
    try:
        if path.is_absolute() and path.is_dir():
            pages = _in_folder(path)
        elif path.is_absolute() and path.suffix.lower() == ".zip":
            pages = _in_folder(zipfile.Path(path))
        elif path.is_absolute() and path.suffix.lower() in _ISSUE_FILES:
            pages = [_page(path)]
        else:
            pages = _in_ghost_export(path) or _in_feed(address, feeds)
    except (Unreadable, OSError, ValueError, zipfile.BadZipFile) as cause:
        raise MastheadError(f"Cannot read {address}: {cause}. Give a feed, a folder or an export.") from cause
    issues = (PastIssue(title, blocks_from_html(html), _links(html)) for title, html in pages[:MOST_ISSUES])
    return [issue for issue in issues if issue.blocks]


def _in_feed(address: str, feeds: ArticleSource) -> list[tuple[str, str]]:
    contents = feeds.read(feeds.find(address).url, Bookmark(), _LONG_AGO).contents
    entries = sorted(contents.entries if contents else (), key=lambda e: e.published or _LONG_AGO, reverse=True)
    return [(entry.title, entry.html) for entry in entries]


def _in_ghost_export(path: Path) -> list[tuple[str, str]]:
    if not (path.is_absolute() and path.suffix.lower() == ".json"):
        return []
    match json.loads(path.read_bytes()):
        case {"db": [{"data": {"posts": [*posts]}}, *_]}:
            published = [post for post in posts if post.get("status") in ("published", "sent") and post.get("html")]
            published.sort(key=lambda post: post.get("published_at") or "", reverse=True)
            return [(post.get("title", ""), post["html"]) for post in published]
    return []


def _in_folder(folder: File) -> list[tuple[str, str]]:
    """Names that hold a date or a number sort the latest last. An export's lists of subscribers are never opened."""
    drafts = _substack_drafts(folder / "posts.csv")
    issues = (file for file in _files(folder) if file.suffix.lower() in _ISSUE_FILES and file.stem not in drafts)
    latest = sorted(issues, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(12), str(file)), reverse=True)
    return [_page(file) for file in latest[:MOST_ISSUES]]


def _files(folder: File) -> Iterator[File]:
    for child in folder.iterdir():
        if not child.name.startswith((".", "_")) and child.stem.casefold() != "readme":
            yield from _files(child) if child.is_dir() else [child]


def _substack_drafts(listing: File) -> set[str]:
    rows = csv.DictReader(listing.read_text(encoding="utf-8-sig").splitlines()) if listing.is_file() else ()
    return {row.get("post_id", "") for row in rows if row.get("is_published") == "false"}


def _page(file: File) -> tuple[str, str]:
    """Its title, where the file has one apart from its text, and its HTML."""
    with file.open("rb") as opened:
        data = opened.read(FILE_BYTES)
    if file.suffix.lower() == ".eml":
        mail = read_mail(data)
        return mail.subject, mail.html
    text = data.decode("utf-8-sig", errors="replace")
    if file.suffix.lower() in (".html", ".htm"):
        return "", text
    return "", MarkdownIt("gfm-like").render(_FRONT_MATTER.sub("", text))


def _links(html: str) -> tuple[str, ...]:
    return tuple(str(anchor["href"]) for anchor in BeautifulSoup(html, "lxml").find_all("a", href=True))
