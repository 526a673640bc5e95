"""One article, one address: what a link is once the tracking is off it, and when two links are the same."""

import re
from urllib.parse import parse_qs, quote, unquote, urlsplit, urlunsplit

from masthead.domain.values import fingerprint

ADDRESS_LIMIT = 4_000  # characters

_TRACKING = re.compile(
    r"""(?:(?:utm|mtm|pk|hsa|oly|vero|wt|at)_\w+ | mc_[ce]id | _+hs\w+ | hsctatracking | mkt_tok | _ga | _gl | _bhlid
    | (?:fb|g|d|y|ms|tw|tt)clid | [gw]braid | gad_source | igshid | li_fat_id | ck_subscriber_id | s_cid | [no]cid
    | cmpid | ref_src | ref_url | guccounter | guce_\w+ | triedredirect | isfreemail | xtor)(?:=.*)?
    # These names also select content, so they go only with a value that says where the reader came from.
    | (?:ref|source|src|from|via)=(?:(?:rss|feed|atom|newsletter|email|twitter|linkedin|hn|hackernews|producthunt)
        (?:[\W_].*)? | [a-z0-9.-]+\.[a-z]{2,})
    | rss(?:=1|=true)?""",
    re.IGNORECASE | re.VERBOSE,
)
_REDIRECTOR = re.compile(r"https?://(?:www\.)?google\.[a-z.]{2,6}/url\?", re.IGNORECASE)  # Google Alerts
_BARE_LINK = re.compile(r"www\.\S+|(?:[a-z0-9-]+\.)+[a-z]{2,}/\S*", re.IGNORECASE)
_DEFAULT_PORTS = (None, 80, 443)


def is_web(url: str) -> bool:
    """Whether this is a well-formed http or https address."""
    if len(url) > ADDRESS_LIMIT or not url.isprintable():
        return False
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https") and bool(parts.hostname) and " " not in parts.netloc and parts.port != 0
        )
    except ValueError:
        return False


def host(url: str) -> str:
    """The machine that a web address names, and nothing for any other text."""
    return (urlsplit(url).hostname or "").rstrip(".") if is_web(url) else ""


def site(url: str) -> str:
    return host(url).removeprefix("www.")


def without_password(url: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", url, count=1)


def cleaned(url: str) -> str:
    """The link to print and to follow: as the publisher wrote it, less the tracking."""
    url = url.strip()
    if not is_web(url):
        return url
    if _REDIRECTOR.match(url):
        query = parse_qs(urlsplit(url).query)
        url = next(filter(is_web, query.get("url", []) + query.get("q", [])), url)
    parts = urlsplit(url)
    kept = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.fullmatch(pair))
    fragment = "" if _TRACKING.fullmatch(parts.fragment) else parts.fragment
    return urlunsplit(parts._replace(query=kept, fragment=fragment)).replace(" ", "%20")


def as_link(typed: str) -> str:
    """The web address that somebody means, with or without its https://, or nothing."""
    typed = typed.strip().strip("<>")
    url = cleaned(f"https://{typed}" if _BARE_LINK.fullmatch(typed) else typed)
    return url if is_web(url) else ""


def local_address(kind: str, *identity: str) -> str:
    """What stands for the link of an article that has none, so that commands can name it."""
    return f"local:{kind}/{fingerprint(*identity, length=12)}"


def canonical(url: str) -> str:
    """The form that every spelling of an address shares. It is for comparing, and may not be one to follow."""
    url = url.strip()
    link = cleaned(url if "://" in url else f"https://{url}")
    if not is_web(link):
        return url
    parts = urlsplit(link)
    name = f"[{site(link)}]" if ":" in site(link) else site(link)
    port = "" if parts.port in _DEFAULT_PORTS else f":{parts.port}"
    query = "&".join(sorted(_requoted(pair, "=+") for pair in parts.query.split("&")))
    route = parts.fragment if parts.fragment.startswith(("!", "/")) else ""  # a single-page site's path
    return urlunsplit(("https", name + port, _requoted(parts.path, "/@:").rstrip("/"), query, route))


def article_id(url: str) -> str:
    return fingerprint(canonical(url), length=12)


def section_id(url: str) -> str:
    """The id of an article that is one section of a page, as a changelog's entries are."""
    return fingerprint(canonical(url), url.strip().partition("#")[2], length=12)


def _requoted(text: str, safe: str) -> str:
    return quote(unquote(text, encoding="latin-1").encode("latin-1") if text.isascii() else unquote(text), safe=safe)
