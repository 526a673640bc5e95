"""Web sites on loopback addresses, and small feeds and pages to put on them."""

import datetime as dt
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

PRESENT = dt.datetime(2031, 3, 14, 12, tzinfo=dt.UTC)
YESTERDAY = PRESENT - dt.timedelta(days=1)

_WORDS = (
    "the a of and to in with for team buyer price quota deal churn renewal pipeline forecast launch market partner "
    "signed raised lost tested doubled reviewed early small careful annual regional monthly seat plan trial contract"
)


def prose(seed, paragraphs=8):
    """Paragraphs of sixty words, as HTML. No two seeds give the same."""
    choose = random.Random(seed).choices
    sentences = (" ".join(choose(_WORDS.split(), k=15)).capitalize() + "." for _ in range(paragraphs * 4))
    return "".join(f"<p>{' '.join(four)}</p>" for four in zip(*[sentences] * 4, strict=True))


def item(link, title="A headline", *, date=YESTERDAY, summary="", content="", guid="", extra=""):
    fields = {
        "title": title,
        "link": link,
        "guid": guid,
        "pubDate": date and format_datetime(date),
        "description": summary,
        "content:encoded": content,
    }
    return f"<item>{''.join(f'<{tag}>{escape(text)}</{tag}>' for tag, text in fields.items() if text)}{extra}</item>"


def rss(*items, title="The Ledger", home="https://ledger.example/"):
    return (
        '<?xml version="1.0" encoding="utf-8"?>'
        '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>{escape(title)}</title><link>{home}</link>{''.join(items)}</channel></rss>"
    )


def page(body, title="A headline"):
    return (
        f"<!doctype html><html><head><title>{title}</title></head><body><nav><a href='/'>Home</a></nav>"
        f"<article>{body}</article><footer>All rights reserved.</footer></body></html>"
    )


class Site:
    """Use it in a `with`. An answer is a body, a (status, headers, body), or a function of the request's handler."""

    def __init__(self, address="127.0.0.1", latency=0.0):
        self.answers = {}
        self.requests = []  # (path, headers)
        self.most_at_once = 0
        self.closing = threading.Event()
        self._latency = latency
        self._open = 0
        self._lock = threading.Lock()
        handler = type("Handler", (BaseHTTPRequestHandler,), {"do_GET": self._handler(), "log_message": _say_nothing})
        self._server = ThreadingHTTPServer((address, 0), handler)
        self.url = f"http://{address}:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, answer):
        self.answers[path] = answer
        return self.url + path

    @property
    def hits(self):
        return Counter(path for path, _ in self.requests)

    def _handler(self):
        def handle(request):
            with self._lock:
                self.requests.append((request.path, request.headers))
                self._open += 1
                self.most_at_once = max(self.most_at_once, self._open)
            time.sleep(self._latency)
            with self._lock:
                self._open -= 1
            answer = self.answers.get(request.path, (404, {}, ""))
            with suppress(ConnectionError):
                if answer := answer(request) if callable(answer) else answer:
                    _send(request, *(answer if isinstance(answer, tuple) else (200, {}, answer)))

        return handle


def _send(request, status, headers, body):
    body = body.encode() if isinstance(body, str) else body
    request.send_response(status)
    for name, value in {"Content-Length": len(body), **headers}.items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(body)


def _say_nothing(*arguments):
    pass
