"""What Slack sends when a person acts, as API Gateway hands it on. slack_sdk makes the signatures."""

import base64
import datetime as dt
import json
from urllib.parse import urlencode, urlsplit

from slack_sdk.signature import SignatureVerifier

from tests.support.slack.server import CHANNEL

SECRET = "loopback-signing-secret"
CURATOR, DEPUTY, STRANGER = "U0CURATOR1", "U0CURATOR2", "U0PASSING1"


class Person:
    """Each act is a microsecond after the one before, at least. Methods give a request's body."""

    def __init__(self, now, user=CURATOR, channel=CHANNEL):
        self._now, self.user, self.channel = now, user, channel
        self._last = 0

    def reacts(self, ts, emoji="+1", change="added"):
        item = {"type": "message", "channel": self.channel, "ts": ts}
        fields = {"user": self.user, "reaction": emoji, "item": item, "event_ts": self._ts()}
        return _callback({"type": f"reaction_{change}", **fields})

    def unreacts(self, ts, emoji="+1"):
        return self.reacts(ts, emoji, "removed")

    def says(self, text, thread=None, **fields):
        return self._message(user=self.user, text=text, **{"thread_ts": thread} if thread else {}, **fields)

    def edits(self, said, text):
        before = latest(said)
        return self._message(subtype="message_changed", message=before | {"text": text}, previous_message=before)

    def deletes(self, said):
        before = latest(said)
        return self._message(subtype="message_deleted", deleted_ts=before["ts"], previous_message=before)

    def clicks(self, posted, action):
        payload = {
            "type": "block_actions",
            "user": {"id": self.user},
            "channel": {"id": self.channel},
            "container": {"type": "message", "message_ts": posted.ts},
            "actions": [posted.buttons[action] | {"action_ts": self._ts()}],
        }
        return urlencode({"payload": json.dumps(payload)})

    def _message(self, **fields):
        ts = self._ts()
        return _callback({"type": "message", "channel": self.channel, "ts": ts, "event_ts": ts, **fields})

    def _ts(self):
        since = self._now() - dt.datetime.fromtimestamp(0, dt.UTC)
        self._last = max(self._last + 1, since // dt.timedelta(microseconds=1))
        return f"{self._last // 10**6}.{self._last % 10**6:06}"


def latest(said):
    """The message as a body leaves it."""
    event = json.loads(said)["event"]
    return event.get("message", event)


def signed(body, now, secret=SECRET):
    sent = str(int(now.timestamp()))
    signature = SignatureVerifier(secret).generate_signature(timestamp=sent, body=body)
    is_form = body.startswith("payload=")
    return {
        "version": "2.0",
        "requestContext": {"http": {"method": "POST", "path": "/slack"}},
        "headers": {"x-slack-request-timestamp": sent, "x-slack-signature": signature},
        "body": base64.b64encode(body.encode()).decode() if is_form else body,
        "isBase64Encoded": is_form,
    }


def visit(url, **headers):
    path = urlsplit(url).path
    _, _, token, name = path.split("/")
    http = {"method": "GET", "path": path}
    return {"requestContext": {"http": http}, "headers": headers, "pathParameters": {"token": token, "name": name}}


def _callback(event):
    return json.dumps({"type": "event_callback", "event_id": f"Ev{event['event_ts']}", "event": event})
