"""What the steps need from the curator's channel, and from whatever does slow work after a request is answered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from masthead.domain.slack.remarks import Action

Block = Mapping[str, Any]


@dataclass(frozen=True)
class Message:
    text: str  # for the notification
    blocks: tuple[Block, ...]


class Unconfirmed(Exception):
    """A post was sent and no clear answer came back. It may be in the channel, or not."""


class Chat(Protocol):
    """One channel. A MastheadError means that nothing was posted, so it is safe to try again."""

    def post(self, message: Message, thread: str | None = None) -> str:
        """Gives the new message's id. Raises Unconfirmed."""

    def whisper(self, message: Message, user: str) -> None:
        """Only this member sees it. Raises Unconfirmed."""

    def rewrite(self, message_id: str, message: Message) -> None: ...


class Worker(Protocol):
    def send(self, act: Action, /) -> None:
        """Returns at once. The act is carried out later, and perhaps twice."""
