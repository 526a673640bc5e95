"""A curator at a terminal, with the week's issue open in an editor."""

import datetime as dt
import itertools
import json
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest
from typer.main import get_command

from masthead import render, wiring
from masthead.cli import running
from masthead.cli.app import build
from masthead.wiring.issue_files import IssueFiles
from tests.support.week import SATURDAY, Week, shipped

COMMAND = get_command(build())


class Killed(BaseException):
    pass


class Curator(Week):
    """The commands are the real ones. Runs go through the steps without the state machine, which is quicker."""

    def __init__(self, home, patch, capsys, script=None):
        super().__init__(5, script, panel=shipped().model_copy(update={"columns": ()}))
        ticks = itertools.count()
        self.context = replace(self.context, now=lambda: SATURDAY + dt.timedelta(seconds=next(ticks)))
        patch.setenv("MASTHEAD_HOME", str(home))
        patch.setattr(wiring, "context", lambda settings: self.context)
        patch.setattr(running, "finish", lambda workspace, run_id: self.play(run_id))
        self._capsys, self.told = capsys, ""
        self.play()
        self.folder = IssueFiles(self.context, home).write(self.run_id)
        self.file = self.folder / "issue.md"

    def types(self, *arguments):
        """Gives all that the command printed."""
        self._capsys.readouterr()
        try:
            COMMAND.main([str(argument) for argument in arguments], standalone_mode=False)
        finally:
            self.told += (said := "".join(self._capsys.readouterr()))
        return said

    @property
    def text(self):
        return self.file.read_text(encoding="utf-8")

    def saves(self, text):
        self.file.write_text(text, encoding="utf-8")

    def edits(self, old, new):
        assert old in self.text
        self.saves(self.text.replace(old, new, 1))

    @property
    def issue(self):
        return json.loads(self.types("issues", "--json"))[0]

    def approves(self):
        """Gives the approved revision's Markdown."""
        self.types("approve")
        return render.issue_markdown(self.context.runs.open(self.issue["approved"]).record())

    @contextmanager
    def killed_at_write(self, number):
        """The process dies before its write of that number to the store, if it makes so many."""
        writes = itertools.count()

        def dying(write):
            def counted(*arguments):
                if next(writes) >= number:
                    raise Killed
                return write(*arguments)

            return counted

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            for name in "put", "swap":
                patch.setattr(self.context.table, name, dying(getattr(self.context.table, name)))
            yield
