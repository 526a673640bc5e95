"""One download, within a deadline and a size, following redirects only where a link may lead."""

import asyncio
import datetime as dt
import threading
import time
from collections import defaultdict
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from tempfile import SpooledTemporaryFile
from urllib.parse import urljoin

import httpx2

from masthead.adapters.sources.feeds.guard import Resolver, public_addresses, resolve
from masthead.domain.articles.addresses import host, is_web
from masthead.ports.sources import Unreadable
from masthead.ports.web import HOST_CONNECTIONS

MEGABYTE = 2**20
_REDIRECTS = 10
_PERMANENT = (301, 308)
_SLOWEST = MEGABYTE / 2  # bytes that earn a download one more second, so that a large feed is not taken for a drip
_SHORT_WAIT = 5  # seconds; a server that asks for no more is waited for
_LONGEST_WAIT = 24 * 3600

_tls = cache(httpx2.create_ssl_context)


@dataclass(frozen=True)
class Download:
    url: str  # where it was in the end
    status: int
    headers: httpx2.Headers
    body: bytes = b""
    moved: bool = False  # it was redirected, and for good at every step


class Http:
    """Safe to call from several threads. Every failure is Unreadable."""

    def __init__(
        self,
        user_agent: str,
        seconds: float,
        resolver: Resolver = resolve,
        transport: httpx2.AsyncBaseTransport | None = None,
    ) -> None:
        self._user_agent = user_agent
        self._seconds = seconds
        self._resolver = resolver
        self._transport = transport
        self._lock = threading.Lock()
        self._connections: dict[str, threading.Semaphore] = defaultdict(lambda: threading.Semaphore(HOST_CONNECTIONS))
        self._resting: dict[str, float] = {}  # the hosts that asked for a pause, and until when

    def get(self, url: str, *, limit: int, trusted: Set[str], headers: Mapping[str, str]) -> Download:
        """A success or a 304. `limit` is in bytes, after decompression."""
        try:
            return self._follow(url, limit, trusted, headers)
        except Unreadable as error:
            if error.retry_after is None or error.retry_after > _SHORT_WAIT:
                raise
            time.sleep(error.retry_after)
            return self._follow(url, limit, trusted, headers)

    def _follow(self, url: str, limit: int, trusted: Set[str], headers: Mapping[str, str]) -> Download:
        seconds = self._seconds
        redirects: list[int] = []
        while len(redirects) <= _REDIRECTS:
            if not is_web(url):
                raise Unreadable(f"it leads to {url[:80]!r}, which is not an http or https address")
            with self._connection(host(url)):
                began = time.monotonic()
                got = self._once(url, limit, trusted, headers, seconds)
                seconds -= time.monotonic() - began
            if got.status not in (302, 303, 307, *_PERMANENT) or "location" not in got.headers:
                moved = bool(redirects) and all(status in _PERMANENT for status in redirects)
                return Download(url, got.status, got.headers, got.body, moved)
            redirects.append(got.status)
            url = urljoin(url, got.headers["location"])
            headers = {name: value for name, value in headers.items() if name != "Authorization"}
        raise Unreadable(f"it redirects more than {_REDIRECTS} times")

    def _connection(self, name: str) -> threading.Semaphore:
        with self._lock:
            return self._connections[name]

    def _once(self, url: str, limit: int, trusted: Set[str], headers: Mapping[str, str], seconds: float) -> Download:
        if (rest := self._resting.get(host(url), 0) - time.monotonic()) > 0:
            raise Unreadable("the server asked for fewer requests", passing=True, retry_after=rest)
        try:
            # A socket's timeout starts again with every byte. Only cancelling a task bounds the whole exchange.
            got = asyncio.run(self._exchange(httpx2.URL(url), host(url) in trusted, limit, headers, seconds))
        except TimeoutError as error:
            raise Unreadable(f"it timed out after {self._seconds:g} seconds", passing=True) from error
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
            cause = str(error).rstrip(".")[:200] or type(error).__name__
            raise Unreadable(f"the connection failed ({cause})", passing=True) from error
        if got.status >= 400:
            raise self._refusal(got)
        return got

    async def _exchange(
        self, url: httpx2.URL, trusted: bool, limit: int, headers: Mapping[str, str], seconds: float
    ) -> Download:
        name = url.raw_host.decode()
        headers = {**headers, "User-Agent": self._user_agent, "Host": url.netloc.decode()}
        with self._lock:  # or every thread of the first wave would load the certificates for itself
            transport = self._transport or httpx2.AsyncHTTPTransport(verify=_tls())
        async with (
            asyncio.timeout(seconds) as deadline,
            httpx2.AsyncClient(transport=transport, timeout=None) as client,
        ):
            *first, last = [name] if trusted else await asyncio.to_thread(public_addresses, name, self._resolver)

            async def ask(address: str) -> Download:
                target, tls_name = url.copy_with(host=address), {"sni_hostname": name}
                async with client.stream("GET", target, headers=headers, extensions=tls_name) as response:
                    body = await _body(response, limit, deadline) if response.is_success else b""
                    return Download(str(url), response.status_code, response.headers, body)

            for address in first:
                with suppress(httpx2.ConnectError):
                    return await ask(address)
            return await ask(last)

    def _refusal(self, got: Download) -> Unreadable:
        cause = f"the server answered {got.status} {httpx2.codes.get_reason_phrase(got.status)}".strip()
        wait = _retry_after(got.headers.get("retry-after", "")) if got.status in (429, 503) else None
        if wait and got.status == 429:  # a 503 may be one page's trouble, but a 429 speaks for the host
            self._resting[host(got.url)] = time.monotonic() + wait
        if got.status == 403:
            cause += ", as some do to data centres and unfamiliar readers (see docs/sources.md)"
        passing = got.status in (408, 429) or got.status >= 500
        return Unreadable(cause, passing=passing, retry_after=wait, status=got.status)


async def _body(response: httpx2.Response, limit: int, deadline: asyncio.Timeout) -> bytes:
    too_large = Unreadable(f"it is larger than the limit of {limit // MEGABYTE} MB")
    declared = response.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    due = deadline.when() or 0
    with SpooledTemporaryFile(MEGABYTE) as spool:  # many downloads at once, each just under the limit, fill no memory
        async for chunk in response.aiter_bytes():
            spool.write(chunk)
            if spool.tell() > limit:
                raise too_large
            deadline.reschedule(due + spool.tell() / _SLOWEST)
        spool.seek(0)
        return spool.read()


def _retry_after(header: str) -> float | None:
    try:
        if header.strip().isdecimal():
            seconds = float(header)
        else:
            seconds = (parsedate_to_datetime(header) - dt.datetime.now(dt.UTC)).total_seconds()
    except (TypeError, ValueError):
        return None
    return min(max(seconds, 0), _LONGEST_WAIT)
