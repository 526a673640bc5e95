"""The real `masthead` command in a process of its own, on a made-up week and a loopback server."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from masthead.adapters.sqlite import SqliteTable
from masthead.store.runs import Runs
from tests.support.made_up_week import DAY, made_up_week

_PACKAGE = Path(__file__).parents[2] / "layers" / "core"
_KEPT = ("PATH", "HOME", "LANG", "TMPDIR")  # nothing else, so no real key or address can reach the command


@dataclass
class Ended:
    status: int
    output: str  # stdout and stderr together
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak

    @property
    def last_line(self):
        return self.output.splitlines()[-1]


class Process:
    def __init__(self, arguments, environment):
        self._output = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed by `wait`)
        self.started = time.monotonic()
        self._child = subprocess.Popen(
            [sys.executable, "-m", "masthead", *map(str, arguments)],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._output,
        )

    def signal(self, number):
        os.kill(self._child.pid, number)  # safe until `wait`: an ended child keeps its id until it is reaped

    def wait(self):
        _, status, used = os.wait4(self._child.pid, 0)  # unlike Popen.wait, this says what one child used
        seconds = time.monotonic() - self.started
        self._child.returncode = os.waitstatus_to_exitcode(status)
        megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        with self._output as output:
            output.seek(0)
            return Ended(self._child.returncode, output.read(), seconds, used.ru_utime + used.ru_stime, megabytes)


class Week:
    """Settings are given by their names in lower case, as in `run(run_budget=1)`."""

    def __init__(self, folder, server, articles, tokens=2_000, **settings):
        self.server, self.settings = server, settings
        self.home, self.out = folder / "home", folder / "out"
        self.feeds = made_up_week(folder / "feeds", articles, tokens)

    def process(self, *arguments, **settings):
        ours = {"home": self.home} | self.settings | settings
        environment = (
            {name: os.environ[name] for name in _KEPT if name in os.environ}
            | {"PYTHONPATH": str(_PACKAGE), "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}
            | self.server.environment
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
