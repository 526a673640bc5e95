"""What is known of each issue's draft in a newsletter service."""

import datetime as dt

from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Delivery(Value):
    draft: str | None = None  # the service's id
    run: str | None = None  # the revision that it is known to hold
    written: tuple[str, ...] = ()  # fingerprints of what Masthead wrote there, or may have
    busy_since: dt.datetime | None = None

    def busy(self, since: dt.datetime | None) -> "Delivery":
        return Delivery(draft=self.draft, run=self.run, written=self.written, busy_since=since)

    def writing(self, fingerprints: frozenset[str]) -> "Delivery":
        """A write may take effect and its reply be lost, so until it is confirmed the draft could hold either text."""
        return Delivery(draft=self.draft, written=tuple(sorted(fingerprints)), busy_since=self.busy_since)


def deliveries(table: Table, issue: str, service: str) -> Repository[Delivery]:
    suffix = "" if service == "Buttondown" else f"#{service}"  # format 1 had only Buttondown
    return Repository(table, "deliveries", f"issue#{issue}{suffix}", Delivery)
