"""Slack's requests: whether one is Slack's own, and what act it tells of.

slack_sdk can check a signature, but importing any of it loads its whole client, and Slack waits three seconds.
"""

import datetime as dt
import hashlib
import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import parse_qs, unquote

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from masthead.domain.slack.remarks import Action, Click, Remark, SignIn

SIGNATURE_LIFE = 300  # seconds, either way

_VOTES: dict[str, Literal["up", "down"]] = {"+1": "up", "thumbsup": "up", "-1": "down", "thumbsdown": "down"}
_DECISIONS: dict[str, Literal["approved", "rejected"]] = {"approve": "approved", "reject": "rejected"}
_SAID_BY_A_PERSON = (None, "thread_broadcast", "file_share", "me_message")
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_WEB = ("http://", "https://")

Ts = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,10}\.[0-9]{6}$")]  # a time, and also a message's id


@dataclass(frozen=True)
class SlackRequest:
    """With neither a challenge nor an act, it is of no interest."""

    challenge: str | None = None
    channel: str | None = None
    act: Action | None = None


def is_signed(secret: str, headers: Mapping[str, str], body: bytes, now: dt.datetime) -> bool:
    sent = headers.get("x-slack-request-timestamp", "")
    if not re.fullmatch(r"[0-9]{1,12}", sent) or abs(now.timestamp() - int(sent)) > SIGNATURE_LIFE:
        return False
    expected = "v0=" + hmac.new(secret.encode(), f"v0:{sent}:".encode() + body, hashlib.sha256).hexdigest()
    return hmac.compare_digest(expected.encode(), headers.get("x-slack-signature", "").encode(errors="replace"))


def read(body: bytes) -> SlackRequest:
    """Raises ValueError if it is malformed."""
    if body.startswith(b"payload="):
        return _click(_Interaction.model_validate_json(parse_qs(body.decode(), keep_blank_values=True)["payload"][0]))
    envelope = _Envelope.model_validate_json(body)
    if envelope.type == "url_verification":
        return SlackRequest(challenge=envelope.challenge)
    if envelope.event.get("type") in ("reaction_added", "reaction_removed"):
        return _reaction(_Reaction.model_validate(envelope.event))
    if envelope.event.get("type") == "message":
        event = _MessageEvent.model_validate(envelope.event)
        return SlackRequest(channel=event.channel, act=_sign_in(event) or _remark(event))
    return SlackRequest()


class _Wire(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Envelope(_Wire):
    type: str
    challenge: str = ""
    event: dict[str, object] = Field(default_factory=dict)


class _Item(_Wire):
    channel: str | None = None
    ts: Ts | None = None  # a file has none


class _Reaction(_Wire):
    type: str
    user: str
    reaction: str = Field(max_length=200)
    item: _Item
    event_ts: Ts


class _Message(_Wire):
    ts: Ts
    thread_ts: Ts | None = None
    subtype: str | None = None
    user: str | None = None
    bot_id: str | None = None
    text: str = ""


class _MessageEvent(_Message):
    channel: str
    message: _Message | None = None
    previous_message: _Message | None = None


class _Named(_Wire):
    id: str


class _Container(_Wire):
    message_ts: Ts | None = None


class _Action(_Wire):
    action_id: str
    value: str = Field(default="", max_length=200)
    action_ts: Ts


class _Interaction(_Wire):
    user: _Named
    channel: _Named | None = None
    container: _Container | None = None
    actions: tuple[_Action, ...] = ()


def _click(payload: _Interaction) -> SlackRequest:
    action = next((action for action in payload.actions if action.action_id in _DECISIONS and action.value), None)
    if not (action and payload.channel and payload.container and payload.container.message_ts):
        return SlackRequest()
    click = Click(
        message=payload.container.message_ts,
        user=payload.user.id,
        at=_time(action.action_ts),
        run=action.value,
        decision=_DECISIONS[action.action_id],
    )
    return SlackRequest(channel=payload.channel.id, act=click)


def _reaction(event: _Reaction) -> SlackRequest:
    emoji, _, tone = event.reaction.partition("::")
    if emoji not in _VOTES or event.item.ts is None:
        return SlackRequest()
    remark = Remark(
        kind="reaction",
        message=event.item.ts,
        origin=f"{event.item.ts}:{event.user}:{_VOTES[emoji]}:{tone}",  # each tone is added and removed by itself
        user=event.user,
        at=_time(event.event_ts),
        vote=_VOTES[emoji] if event.type == "reaction_added" else None,
    )
    return SlackRequest(channel=event.item.channel, act=remark)


def _sign_in(event: _MessageEvent) -> SignIn | None:
    is_new = event.subtype is None and not (event.bot_id or event.thread_ts)
    return SignIn(user=event.user) if is_new and event.user and event.text.strip(" .!?").casefold() == "desk" else None


def _remark(event: _MessageEvent) -> Remark | None:
    before = event.previous_message
    # A message that is deleted while it has replies is changed into a tombstone.
    if event.subtype == "message_deleted" or (event.message and event.message.subtype == "tombstone"):
        said, text = before, ""
    elif event.subtype == "message_changed":
        said, text = event.message, event.message.text if event.message else ""
        if before and before.text == text:  # only its preview or its count of replies changed
            return None
    else:
        said, text = event, event.text
    if said is None or said.user is None or said.bot_id or said.subtype not in _SAID_BY_A_PERSON:
        return None
    at = _time(event.ts)
    if said.thread_ts and said.thread_ts != said.ts:
        return Remark(kind="reply", message=said.thread_ts, origin=said.ts, user=said.user, at=at, text=_as_typed(text))
    links = _links(text)
    if not links and not (before and _links(before.text)):
        return None
    comment = _as_typed(_MARKUP.sub(_unless_bare_link, text)) if links else ""
    comment = comment if any(character.isalnum() for character in comment) else ""
    return Remark(kind="paste", message=said.ts, origin=said.ts, user=said.user, at=at, text=comment, links=links)


def _links(text: str) -> tuple[str, ...]:
    """Slack links a name such as monday.com of its own accord, and that is no article."""
    targets = (
        target
        for target, label in _MARKUP.findall(text)
        if target.startswith(_WEB) and not (target == f"http://{label}" and "/" not in label)
    )
    return tuple(dict.fromkeys(map(_unescaped, targets)))


def _unless_bare_link(markup: re.Match[str]) -> str:
    target, label = markup.groups()
    is_bare = _links(markup[0]) and (not label or label in target or _is_shortened(target, label))
    return "" if is_bare else markup[0]


def _is_shortened(target: str, label: str) -> bool:
    """Slack labels a long link with its own address, cut by an ellipsis at the end or in the middle."""
    start, ellipsis, end = unquote(label).partition("…")
    return bool(ellipsis) and start in unquote(target) and end.rstrip("…") in unquote(target)


def _as_typed(text: str) -> str:
    def typed(markup: re.Match[str]) -> str:
        target, label = markup.groups()
        return label if label and not _is_shortened(target, label) else target

    return _unescaped(_MARKUP.sub(typed, text)).strip()


def _unescaped(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _time(ts: str) -> dt.datetime:
    seconds, microseconds = map(int, ts.split("."))
    return dt.datetime.fromtimestamp(seconds, dt.UTC).replace(microsecond=microseconds)
