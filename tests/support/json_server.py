"""A threaded JSON server on loopback, which the model services' stand-ins are built on."""

import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


class JsonServer:
    """A context manager. `respond(method, path, headers, body)` gives a Response, or None to hang up."""

    def __init__(self, respond):
        self.closing = threading.Event()  # wait on this, not on the clock, so that leaving is quick
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.respond = respond
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # the client timed out or was killed
            self.close_connection = True

    def do_POST(self):
        length = int(self.headers.get("content-length", 0))
        if len(raw := self.rfile.read(length)) < length:
            raise ConnectionError
        response = self.server.respond(self.command, self.path, self.headers, json.loads(raw) if raw else None)
        if response is None:
            raise ConnectionError
        if isinstance(response.body, Iterator):
            self._stream(response.body)
            return
        is_page = isinstance(response.body, str)
        body = (response.body if is_page else json.dumps(response.body)).encode()
        self.send_response(response.status)
        headers = {"content-type": "text/html" if is_page else "application/json", "content-length": len(body)}
        for name, value in (headers | response.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

    def _stream(self, events):
        """Server-sent events, each as soon as it is given."""
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        for event in events:
            chunk = f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *arguments):
        pass
