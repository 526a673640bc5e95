"""As much of an IMAP server as a reader needs, on loopback with TLS. Whatever would change a mailbox is a breach."""

import datetime as dt
import re
import shlex
import ssl
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

from tests.support.ingest.certificates import loopback_certificate
from tests.support.ingest.mails import CURATOR
from tests.support.ingest.sites import YESTERDAY

PASSWORD = "an app password"
FOLDER = "Newsletters"


class ImapServer:
    """Use it in a `with`. `fault` is "busy", "hang" or "lost"."""

    def __init__(self, folder):
        certificate = loopback_certificate(folder)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate)
        self._server = ThreadingTCPServer(("127.0.0.1", 0), type("Handler", (_Session,), {"imap": self}))
        self.variables = {
            "IMAP_HOST": f"127.0.0.1:{self._server.server_address[1]}",
            "IMAP_USER": CURATOR,
            "IMAP_PASSWORD": PASSWORD,
            "SSL_CERT_FILE": str(certificate),
        }
        self.mails = {}  # by UID: (when it came, its bytes)
        self.validity = 7
        self.fault = None
        self.fetched = []
        self.breaches = []

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
        assert not self.breaches

    def deliver(self, raw, received=YESTERDAY):
        self.mails[max(self.mails, default=0) + 1] = (received, raw)

    def recreate_folder(self):
        self.validity += 1
        self.mails = dict(enumerate(reversed(self.mails.values()), 1))

    def answer(self, words):
        """The untagged lines, and the status."""
        match words:
            case ["CAPABILITY"] | ["LOGOUT"]:
                return [b"CAPABILITY IMAP4rev1" if words == ["CAPABILITY"] else b"BYE"], "OK"
            case ["LOGIN", *_] if self.fault == "busy":
                return [], "NO [UNAVAILABLE]"
            case ["LOGIN", *given]:
                return [], "OK" if given == [CURATOR, PASSWORD] else f"NO [AUTHENTICATIONFAILED] {given}"
            case ["LIST", *_]:
                return [f'LIST () "/" {name}'.encode() for name in ("INBOX", FOLDER)], "OK"
            case ["EXAMINE", name] if name == FOLDER:
                return [b"%d EXISTS" % len(self.mails), b"OK [UIDVALIDITY %d] ." % self.validity], "OK [READ-ONLY]"
            case ["UID", "SEARCH", key, value, "UNDELETED"]:
                return [" ".join(["SEARCH", *map(str, self._search(key, value))]).encode()], "OK"
            case ["UID", "FETCH", uids, body, "INTERNALDATE)"] if body.startswith("(BODY.PEEK[]<0."):
                return [self._fetch(int(uid), int(re.findall(r"\d+", body)[1])) for uid in uids.split(",")], "OK"
        self.breaches.append(words)
        return [], "BAD"

    def _search(self, key, value):
        if key == "SINCE":
            day = dt.datetime.strptime(f"{value} Z", "%d-%b-%Y %z").date()
            return [uid for uid, (received, _) in self.mails.items() if received.date() >= day]
        return [uid for uid in self.mails if uid >= min(int(value.removesuffix(":*")), max(self.mails))]

    def _fetch(self, uid, most):
        self.fetched.append(uid)
        received, raw = self.mails[uid]
        date = received.strftime("%d-%b-%Y %H:%M:%S %z").encode()
        return b'%d FETCH (UID %d INTERNALDATE "%b" BODY[]<0> {%d}\r\n%b)' % (
            uid,
            uid,
            date,
            len(raw[:most]),
            raw[:most],
        )


class _Session(StreamRequestHandler):
    def handle(self):
        with suppress(OSError), self.imap._tls.wrap_socket(self.request.dup(), server_side=True) as secure:
            secure.sendall(b"* OK [CAPABILITY IMAP4rev1] Ready\r\n")
            with secure.makefile("rb") as commands:
                for command in commands:
                    tag, *words = shlex.split(command.decode())
                    if self.imap.fault == "hang":
                        continue
                    lines, status = self.imap.answer(words)
                    reply = b"".join(b"* %b\r\n" % line for line in lines) + f"{tag} {status} Done\r\n".encode()
                    if self.imap.fault == "lost" and "FETCH" in words:
                        secure.sendall(reply[: len(reply) // 2])
                        return
                    secure.sendall(reply)
