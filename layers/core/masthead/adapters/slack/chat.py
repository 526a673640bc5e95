"""The curator's channel, through Slack's Web API."""

import socket
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_handlers import RateLimitErrorRetryHandler
from slack_sdk.web import SlackResponse

from masthead.domain.errors import MastheadError, Outage
from masthead.ports.chat import Message, Unconfirmed

SCOPES = ("channels:history", "chat:write", "groups:history", "reactions:read")

_TIMEOUT = 10  # seconds
_NEW_TOKEN = "Store the app's Bot User OAuth Token as the secret slack-bot-token."
_INVITE = "Check the channel's id, and type /invite @Masthead in the channel."
_CURES = {
    "invalid_auth": _NEW_TOKEN,
    "not_authed": _NEW_TOKEN,
    "token_revoked": _NEW_TOKEN,
    "account_inactive": _NEW_TOKEN,
    "channel_not_found": _INVITE,
    "not_in_channel": _INVITE,
    "is_archived": "Unarchive the channel, or name another.",
    "missing_scope": "Paste the app's manifest again, and reinstall the app.",
}
_MAY_HAVE_WORKED = ("internal_error", "fatal_error", "request_timeout", "service_unavailable")


class SlackChat:
    def __init__(self, token: str, channel: str, url: str, pace: float) -> None:
        # Naming the retry handlers drops the SDK's own, which sends again after a broken connection.
        retries = RateLimitErrorRetryHandler(max_retry_count=3)
        self._client = WebClient(token, base_url=url, timeout=_TIMEOUT, retry_handlers=[retries])
        self._channel = channel
        self._pace = pace  # seconds between posts
        self._next_post = 0.0

    def post(self, message: Message, thread: str | None = None) -> str:
        time.sleep(max(0, self._next_post - time.monotonic()))
        try:
            posted = self._call(
                self._client.chat_postMessage,
                **self._fields(message),
                thread_ts=thread,
                unfurl_links=False,  # a preview would double the digest's length, and fetch the private pages
                unfurl_media=False,
            )
        finally:
            self._next_post = time.monotonic() + self._pace
        return str(posted["ts"])

    def whisper(self, message: Message, user: str) -> None:
        self._call(self._client.chat_postEphemeral, **self._fields(message), user=user)

    def rewrite(self, message_id: str, message: Message) -> None:
        try:
            self._call(self._client.chat_update, **self._fields(message), ts=message_id)
        except Unconfirmed as error:
            raise Outage(str(error)) from error

    def faults(self) -> list[str]:
        """What would stop a post or an event, each with its cure. Nothing is posted."""
        try:
            headers = {name.lower(): value for name, value in self._call(self._client.auth_test).headers.items()}
            granted = headers.get("x-oauth-scopes", "").replace(" ", "").split(",")
            if missing := [scope for scope in SCOPES if scope not in granted]:
                return [f"The Slack app lacks the scope {', '.join(missing)}. {_CURES['missing_scope']}"]
            self._call(self._client.conversations_history, channel=self._channel, limit=1)
        except (MastheadError, Unconfirmed) as error:
            return [str(error)]
        return []

    def _fields(self, message: Message) -> dict[str, Any]:
        return {"channel": self._channel, "text": message.text, "blocks": list(message.blocks), "parse": "none"}

    def _call(self, method: Callable[..., SlackResponse], **fields: Any) -> SlackResponse:
        try:
            return method(**fields)
        except SlackApiError as error:
            raise _refusal(error.response) from error
        except (OSError, HTTPException) as error:
            if isinstance(error, URLError) and isinstance(error.reason, ConnectionRefusedError | socket.gaierror):
                raise Outage(f"Slack could not be reached: {error.reason}. Try again later.") from error
            raise Unconfirmed(f"Slack did not answer: {error}. Try again later.") from error


def _refusal(response: SlackResponse) -> Exception:
    code = str(response.get("error", ""))
    if response.status_code == 429:
        return Outage("Slack is limiting the app's rate. Try again in a minute.")
    if response.status_code >= 500 or code in _MAY_HAVE_WORKED or not code.isidentifier():
        return Unconfirmed(f"Slack gave no clear answer (HTTP {response.status_code}). Try again later.")
    return MastheadError(f"Slack refused: {code}. {_CURES.get(code, 'See the error in Slack’s API reference.')}")
