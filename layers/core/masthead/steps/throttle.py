"""How many calls may be in flight: halved when the service asks for less, and won back one call at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Throttle:
    def __init__(self, most: int) -> None:
        self._most = most
        self._allowed = float(most)
        self._in_flight = 0
        self._changed = threading.Condition()
        self.successes = 0

    @contextmanager
    def slot(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self._in_flight < int(self._allowed))
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def succeeded(self) -> None:
        with self._changed:
            self.successes += 1
            self._allowed = min(self._most, self._allowed + 1 / self._allowed)

    def refused(self) -> None:
        with self._changed:
            self._allowed = max(1, self._allowed / 2)
