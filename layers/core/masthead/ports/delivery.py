"""A newsletter service that holds drafts. Nothing here can send, schedule or publish."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Protocol

DRAFT = "draft"

# One for each part of a draft, such as its subject and its body. They are how an edit made over there is noticed.
Fingerprints = frozenset[str]


@dataclass(frozen=True)
class Letter:
    """An approved issue, in each form that some service wants. No text from an article is a template tag."""

    issue: str  # the same for every revision, and kept with the draft so that it can be found again
    subject: str
    preview: str
    markdown: str
    page: str  # HTML: the whole e-mail
    plain: str  # HTML with no styles, for a service's own editor. Any footnotes end it, in <ol class="notes">


@dataclass(frozen=True)
class RemoteDraft:
    id: str
    status: str  # DRAFT, or the service's own word for what it has become
    fingerprints: Fingerprints
    url: str = ""  # where the curator opens it


class Target(Protocol):
    """Methods raise Outage if trying again may help, and otherwise MastheadError."""

    NAME: ClassVar[str]
    NEEDS: ClassVar[tuple[str, ...]]  # the variables that set it up; on a stack, each is a secret

    def __init__(self, variables: Mapping[str, str]) -> None: ...

    def check(self) -> None:
        """That the service accepts the key. Nothing is written."""

    def find(self, issue: str) -> str | None:
        """The id of the issue's draft, whatever has become of it."""

    def read(self, draft: str) -> RemoteDraft | None:
        """None when it has been deleted."""

    def create(self, letter: Letter) -> RemoteDraft: ...

    def update(self, draft: str, letter: Letter) -> RemoteDraft:
        """Of a draft that has just been read."""

    def fingerprints(self, letter: Letter) -> Fingerprints:
        """Those that a draft would have just after this letter was written to it."""
