"""The newsletter service. Nothing here can send."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Letter:
    issue: str  # the same for every revision, and kept with the draft so that it can be found again
    subject: str
    preview: str
    markdown: str


class Drafts(Protocol):
    def find(self, issue: str) -> str | None:
        """The id of the issue's draft, if there is one."""

    def status(self, draft: str) -> str | None:
        """None when it has been deleted."""

    def create(self, letter: Letter) -> str: ...

    def update(self, draft: str, letter: Letter) -> None: ...
