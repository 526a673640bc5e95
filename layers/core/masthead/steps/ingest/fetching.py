"""Fetching many addresses at once, politely, for as long as there is time."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from masthead.domain.articles.addresses import host
from masthead.ports.sources import Unreadable
from masthead.ports.web import HOST_CONNECTIONS
from masthead.steps.context import Context

T = TypeVar("T")
R = TypeVar("R")

AT_ONCE = 24
AHEAD = 200  # of the first result not yet taken, which bounds what waits in memory
TO_START = 150  # seconds that must be left: the slowest download allowed, and time to read it
TO_STORE = 20


def fetch_each(
    context: Context, task: str, items: Sequence[T], url: Callable[[T], str], fetch: Callable[[T], R]
) -> Iterator[tuple[T, R | Unreadable]]:
    """Each item with what came of it, in the order given. Items that there was no time to start are left out.

    Only work that can begin is given a thread, so a slow host with many addresses holds up no other.
    """
    hosts = [host(url(item)) for item in items]
    waiting = list(range(len(items)))
    unreported = deque(waiting)
    started: dict[int, Future[R | Unreadable]] = {}
    running: dict[Future[R | Unreadable], str] = {}
    with ThreadPoolExecutor(AT_ONCE) as pool:
        while unreported:
            running = {future: name for future, name in running.items() if not future.done()}
            within_reach = [position for position in waiting[:AHEAD] if position < unreported[0] + AHEAD]
            for position in _next_to_start(within_reach, hosts, Counter(running.values())):
                waiting.remove(position)
                started[position] = pool.submit(_attempt, fetch, items[position])
                running[started[position]] = hosts[position]
            if context.seconds_left() < TO_START:  # checked after starting, so that every call gets somewhere
                unreported = deque(position for position in unreported if position in started)
                waiting.clear()
            if unreported[0] in started and started[unreported[0]].done():
                position = unreported.popleft()
                yield items[position], started.pop(position).result()
                context.progress(task, len(items) - len(unreported), len(items))
            else:
                wait(running, return_when=FIRST_COMPLETED)


def _next_to_start(waiting: Sequence[int], hosts: Sequence[str], busy: Counter[str]) -> list[int]:
    chosen: list[int] = []
    free = AT_ONCE - busy.total()
    for position in waiting:
        if len(chosen) < free and busy[hosts[position]] < HOST_CONNECTIONS:
            busy[hosts[position]] += 1
            chosen.append(position)
    return chosen


def _attempt(fetch: Callable[[T], R], item: T) -> R | Unreadable:
    try:
        return fetch(item)
    except Unreadable as error:
        return error
    except Exception as error:  # noqa: BLE001 - whatever one publisher's bytes do to a parser, the rest are still read
        return Unreadable(f"it could not be read ({type(error).__name__}: {str(error)[:200]})")
