"""How many calls may be in flight: halved when the service asks for less, and won back as calls succeed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from masthead.ports import Busy


class Throttle:
    def __init__(self, most: int) -> None:
        self._most = most
        self._allowed = float(most)
        self._in_flight = 0
        self._cuts = 0
        self._changed = threading.Condition()

    @property
    def allowed(self) -> int:
        return int(self._allowed)

    @contextmanager
    def slot(self) -> Iterator[None]:
        """Wait for room, and learn from how the call made inside ends."""
        with self._changed:
            self._changed.wait_for(lambda: self._in_flight < self.allowed)
            self._in_flight += 1
            cuts = self._cuts
        try:
            yield
        except Busy as busy:
            if busy.throttled:
                self._cut(cuts)
            raise
        else:
            self._grow()
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def _cut(self, cuts_when_sent: int) -> None:
        """Calls that were refused together are one signal, not one each."""
        with self._changed:
            if cuts_when_sent == self._cuts:
                self._cuts += 1
                self._allowed = max(1, self._allowed / 2)

    def _grow(self) -> None:
        """One more for each full round of successes."""
        with self._changed:
            self._allowed = min(self._most, self._allowed + 1 / self.allowed)
