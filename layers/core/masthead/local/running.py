"""Working on a store from a laptop: one piece of work at a time, and taking a frozen run to its end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from masthead.ports import Executions
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.runs import attempts


@contextmanager
def one_at_a_time(settings: Settings, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """A second comer waits here, then finds the work done. The system frees the lock if its holder dies."""
    if is_busy(settings):
        waiting()
    with _lock(settings):
        yield


def is_busy(settings: Settings) -> bool:
    try:
        with _lock(settings).acquire(blocking=False):
            return False
    except Timeout:
        return True


def finish(context: Context, settings: Settings, run_id: str, tell: Callable[[str], None] = lambda line: None) -> None:
    """Start, resume or join the run's execution, and follow it to the end. A finished run needs none."""
    if context.runs.state(run_id).status != "finished":
        with _executions(context, settings, run_id) as executions:
            arn = attempts.start(context, executions, run_id)
            attempts.follow(executions, arn, tell, pause=2 if settings.state_machine else 0.25)


def _lock(settings: Settings) -> BaseFileLock:
    settings.home.mkdir(parents=True, exist_ok=True)
    return FileLock(settings.home / "run.lock")


@contextmanager
def _executions(context: Context, settings: Settings, run_id: str) -> Iterator[Executions]:
    if settings.state_machine:
        from masthead.wiring.executions import executions

        yield executions(settings.state_machine)
    else:
        from masthead.lambdas import Invocation
        from masthead.local.runtime import local_executions

        for choice in context.runs.open(run_id).run.models.in_use:
            context.model(choice.provider)  # now, since the local runtime hides AWS credentials
        with local_executions(Invocation(settings, context)) as local:
            yield local
