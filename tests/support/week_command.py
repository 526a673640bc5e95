"""The real `masthead` command in a process of its own, on a made-up week and a loopback server."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from masthead.adapters.storage.sqlite import SqliteTable
from masthead.store.runs import Runs
from tests.support.ingest.made_up_week import DAY, made_up_week

_PACKAGE = Path(__file__).parents[2] / "layers" / "core"
_KEPT = ("PATH", "HOME", "LANG", "TMPDIR")  # nothing else, so no real key or address can reach the command


@dataclass
class Ended:
    status: int
    output: str  # stdout and stderr together
    started: float  # time.monotonic()
    finished: float
    cpu_seconds: float
    megabytes: float  # the peak

    @property
    def seconds(self):
        return self.finished - self.started

    def successfully(self):
        assert self.status == 0, self.output
        return self

    @property
    def last_line(self):
        return self.output.splitlines()[-1]


class Process:
    def __init__(self, arguments, environment):
        self._output = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed when the process ends)
        self._ended = None
        self.started = time.monotonic()
        self._child = subprocess.Popen(
            [sys.executable, "-m", "masthead", *map(str, arguments)],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._output,
        )

    def signal(self, number):
        if self._ended is None:  # until it is reaped, no other process can have its id
            os.kill(self._child.pid, number)

    def poll(self):
        return self._reap(os.WNOHANG)

    def wait(self):
        return self._reap(0)

    def _reap(self, options):
        if self._ended is None:
            pid, status, used = os.wait4(self._child.pid, options)  # unlike Popen.wait, it says what one child used
            if pid:
                self._child.returncode = status = os.waitstatus_to_exitcode(status)
                finished, cpu_seconds = time.monotonic(), used.ru_utime + used.ru_stime
                megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
                with self._output as output:
                    output.seek(0)
                    self._ended = Ended(status, output.read(), self.started, finished, cpu_seconds, megabytes)
        return self._ended


class CommandWeek:
    """Settings are given by their names in lower case, as in `run(run_budget=1)`."""

    def __init__(self, folder, server, articles, tokens=2_000, seed=0, **settings):
        self.server, self.settings, self._access = server, settings, server.environment
        self.home, self.out = folder / "home", folder / "out"
        self.feeds = made_up_week(folder / "feeds", articles, tokens, seed)

    def process(self, *arguments, **settings):
        ours = {"home": self.home} | self.settings | settings
        environment = (
            {name: os.environ[name] for name in _KEPT if name in os.environ}
            | {"PYTHONPATH": str(_PACKAGE), "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}
            | self._access
            | {f"MASTHEAD_{name.upper()}": str(value) for name, value in ours.items()}
        )
        return Process(arguments, environment)

    def ingest(self, **settings):
        return self.process("ingest", "--feeds", self.feeds, "--as-of", DAY, "--no-pages", **settings).wait()

    def start(self, *arguments, **settings):
        week = "--feeds", self.feeds, "--as-of", DAY, "--no-pages", "--out", self.out
        return self.process("run", *week, *arguments, **settings)

    def run(self, *arguments, **settings):
        return self.start(*arguments, **settings).wait()

    @property
    def table(self):
        return SqliteTable(self.home / "masthead.db")

    @property
    def runs(self):
        return Runs(self.table)

    @property
    def issue(self):
        return (self.out / "issue.md").read_text(encoding="utf-8")

    @property
    def record(self):
        return json.loads((self.out / "record.json").read_text(encoding="utf-8"))
