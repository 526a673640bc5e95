"""Cold calls made together would each pay to cache the same text, so the first goes ahead until its reply begins."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from masthead.domain.llm.models import ModelChoice
from masthead.domain.values import fingerprint
from masthead.prompts.question import Prompt

LONGEST_WAIT = 10  # seconds; a reply that has not begun by then is in trouble, or its provider cannot tell


class CacheWrites:
    def __init__(self) -> None:
        self._written: dict[str, threading.Event] = {}

    @contextmanager
    def first_alone(self, prompt: Prompt, choice: ModelChoice) -> Iterator[Callable[[], None]]:
        """Wait for whoever is writing a part of this prompt. Gives what to call once the reply has begun."""
        mine = threading.Event()
        for prefix in _prefixes(prompt, choice):
            if (written := self._written.setdefault(prefix, mine)) is not mine:
                written.wait(LONGEST_WAIT)
        try:
            yield mine.set
        finally:
            mine.set()


def _prefixes(prompt: Prompt, choice: ModelChoice) -> Iterator[str]:
    if prompt.cached:
        yield (system := fingerprint(choice.model_dump_json(), json.dumps(prompt.schema), prompt.system))
        if prompt.shared_is_cached:
            yield fingerprint(system, prompt.shared)
