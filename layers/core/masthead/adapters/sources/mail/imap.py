"""A mail folder, read over IMAP. Nothing in it is changed, not even whether a mail has been read."""

import datetime as dt
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from masthead.adapters.sources.feeds import fields
from masthead.adapters.sources.mail.newsletter import MAIL_BYTES, newsletter
from masthead.domain.articles.addresses import local_address
from masthead.domain.ingest.entries import Contents, Entry
from masthead.domain.ingest.feeds import Bookmark, Feed
from masthead.ports.sources import FeedResponse, Unreadable

MAILS_AT_ONCE = 20
READING_SECONDS = 90  # after which the rest are left for the next reading

_TITLE = "Mail"


@dataclass(frozen=True)
class MailFolder:
    """Its addresses are imap:FOLDER. Its bookmark is the folder's UIDVALIDITY and the last UID read."""

    server: str  # a name, with a port if that is not 993
    user: str
    password: str = field(repr=False)
    seconds: float  # for each answer

    def find(self, address: str) -> Feed:
        with self._signed_in() as client:
            folder = _folder(client, address)
            client.select_folder(folder, readonly=True)
        return Feed(url=f"imap:{folder}", title=_TITLE)

    def read(self, address: str, bookmark: Bookmark, since: dt.datetime) -> FeedResponse:
        deadline = time.monotonic() + READING_SECONDS
        with self._signed_in() as client:
            validity = str(client.select_folder(_folder(client, address), readonly=True)[b"UIDVALIDITY"])
            marked_validity, _, marked_uid = bookmark.position.partition(":")
            last = int(marked_uid) if marked_validity == validity else 0
            # A server's days are in its own time zone. And "9:*" gives the last mail even if its UID is 3.
            wanted = ["UID", f"{last + 1}:*"] if last else ["SINCE", since.date() - dt.timedelta(days=1)]
            waiting = sorted(uid for uid in client.search([*wanted, "UNDELETED"]) if uid > last)
            entries: list[Entry] = []
            while waiting and (not entries or time.monotonic() < deadline):
                uids, waiting = waiting[:MAILS_AT_ONCE], waiting[MAILS_AT_ONCE:]
                mails = client.fetch(uids, [f"BODY.PEEK[]<0.{MAIL_BYTES}>", "INTERNALDATE"])
                entries += [_entry(mail[b"BODY[]<0>"] or b"", mail[b"INTERNALDATE"]) for mail in mails.values()]
                last = uids[-1]
        return FeedResponse(Contents(_TITLE, "", tuple(reversed(entries))), Bookmark(position=f"{validity}:{last}"))

    @contextmanager
    def _signed_in(self) -> Iterator[IMAPClient]:
        name, _, port = self.server.partition(":")
        if port and not (port.isdecimal() and int(port) < 2**16):
            raise Unreadable("IMAP_HOST is not a server's name, such as imap.example.com")
        try:
            client = IMAPClient(name, int(port or 993), ssl_context=ssl.create_default_context(), timeout=self.seconds)
            try:
                client.normalise_times = False
                client.login(self.user, self.password)
                yield client
                with suppress(OSError, IMAPClientError):
                    client.logout()
            finally:
                with suppress(OSError):
                    client.shutdown()
        except (OSError, IMAPClientError, UnicodeError) as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> Unreadable:
        """A server's own words are left out of a refused sign-in, since they may repeat the curator's address."""
        match error:
            case ssl.SSLCertVerificationError():
                return Unreadable(f"the certificate of {self.server} is not trusted ({error.verify_message})")
            case TimeoutError():
                return Unreadable(f"it timed out after {self.seconds:g} seconds", passing=True)
            case LoginError() if any(code in str(error) for code in ("[UNAVAILABLE]", "[LIMIT]")):
                return Unreadable("the mail server is too busy to sign in to", passing=True)
            case LoginError() if not isinstance(error.__context__, IMAPClientAbortError):
                return Unreadable("the server refused IMAP_USER and IMAP_PASSWORD (most want an app password)")
            case UnicodeError():
                return Unreadable("IMAP_HOST, IMAP_USER or IMAP_PASSWORD has a character that IMAP cannot send")
            case _:
                cause = fields.line(str(error).replace(self.user, "you")).rstrip(".")
                return Unreadable(f"the connection failed ({cause})", passing=True)


def _folder(client: IMAPClient, address: str) -> str:
    """In whatever case it was typed."""
    typed = address.partition(":")[2]
    names: list[str] = [str(name) for flags, _, name in client.list_folders() if rb"\Noselect" not in flags]
    if found := [name for name in names if name == typed] or [n for n in names if n.casefold() == typed.casefold()]:
        return found[0]
    choices = ", ".join(f"imap:{name}" for name in names[:20])
    raise Unreadable(f"it names no folder of that account, which has {fields.line(choices)}")


def _entry(data: bytes, received: dt.datetime) -> Entry:
    """A damaged mail is an article with no text, so that it is neither lost in silence nor in the others' way."""
    try:
        entry = newsletter(data)
    except ValueError as cause:
        address = local_address("mail", data.decode(errors="replace"))
        entry = Entry(f"A mail that could not be read: {cause}", address, publisher=_TITLE, whole_text=())
    return replace(entry, published=entry.published or received.astimezone(dt.UTC))
