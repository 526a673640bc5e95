"""The public page of a newsletter. Most links in a mail name its subscriber, so one in any doubt is not used."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qs, parse_qsl, urlencode, urlsplit, urlunsplit

from masthead.adapters.documents.markup import Element
from masthead.adapters.sources.mail.lines import text_of
from masthead.domain.articles.addresses import cleaned, host, is_web

VIEW_ONLINE = re.compile(
    r"\b(?:view|read|open|see)\b.{0,30}\b(?:browser|online|on the web|in (?:the )?app|as a web ?page)\b"
    r"|\b(?:web|online) version\b|\bim browser\b|\bversion (?:en ligne|web)\b|\b(?:navegador|navigateur)\b",
    re.IGNORECASE,
)

_HEADERS = ("list-post", "x-newsletter", "archived-at")  # Substack's, beehiiv's and the standard one
_PUBLIC_PARAMETERS = {"campaign-archive.com": ("u", "id"), "mailchi.mp": ()}  # their ids name the campaign
_TRACKER = re.compile(r"(?:clicks?|links?|track\w*|e?mail|url\d+)\..+\..+|.*\blist-manage\.com")
_ACTIONS = {"r", "c", "redirect", "click", "track", "action", "app-link", "account", "preferences", "unsubscribe"}
_ACTIONS |= {"view", "preview", "browser", "webversion", "web-version", "mirror"}
_PLAIN_WORD = re.compile(r"[a-z]{0,20}|[a-z\d]{1,4}")


def web_version(headers: Mapping[str, str], body: Element) -> str:
    """Nothing, if it has none that can be printed."""
    return next(filter(None, (_public(_unwrapped(url)) for url in _offered(headers, body))), "")


def _offered(headers: Mapping[str, str], body: Element) -> Iterator[str]:
    for name in _HEADERS:
        yield headers.get(name, "").partition(",")[0].strip("<> ")
    links = [(link, link.get("href", "").strip()) for link in body.iter("a")]
    for link, url in links:
        is_title = next(link.iterancestors("h1"), None) is not None and host(url).endswith("substack.com")
        if is_title or VIEW_ONLINE.search(text_of(link)[:100]):
            yield url
    for plain in re.finditer(r"(?P<words>.{0,60}?)(?P<url>https?://[^\s<>()]+)", text_of(body)[:400]):
        if VIEW_ONLINE.search(plain["words"]):
            yield plain["url"]


def _unwrapped(url: str) -> str:
    """Where a link leads, if the link itself says."""
    if host(url).endswith(".safelinks.protection.outlook.com"):
        url = parse_qs(urlsplit(url).query).get("url", [""])[0]
    if wrapped := re.match(r"https://substack\.com/redirect/2/([\w-]+)\.", url):
        try:
            return str(json.loads(base64.urlsafe_b64decode(f"{wrapped[1]}=="))["e"])
        except (ValueError, KeyError, TypeError):
            return ""
    return url


def _public(url: str) -> str:
    """Without its query, and only if its path is plain words that name a post."""
    if not is_web(url) or "@" in url.partition("?")[0] or _TRACKER.fullmatch(host(url)):
        return ""
    parts = urlsplit(cleaned(url))
    for archive, kept in _PUBLIC_PARAMETERS.items():
        if f".{host(url)}".endswith(f".{archive}"):
            query = urlencode([(name, value) for name, value in parse_qsl(parts.query) if name in kept])
            return urlunsplit(parts._replace(query=query, fragment=""))
    segments = parts.path.strip("/").split("/")
    is_plain = all(map(_PLAIN_WORD.fullmatch, re.split(r"[/_-]", parts.path.removesuffix(".html"))))
    if not is_plain or _ACTIONS.intersection(segments) or (len(segments) < 2 and "-" not in parts.path):
        return ""
    return urlunsplit(parts._replace(query="", fragment=""))
