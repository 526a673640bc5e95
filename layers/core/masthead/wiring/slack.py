"""Slack, assembled. The function that answers Slack imports this, so whatever it can do without is imported late."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pydantic import Field, NonNegativeFloat, SecretStr, TypeAdapter, field_validator

from masthead import wiring
from masthead.adapters.aws import http_api
from masthead.adapters.slack import requests as slack_requests
from masthead.domain.errors import MastheadError
from masthead.domain.slack.remarks import Action
from masthead.ports.chat import Errands
from masthead.settings import Environment, Settings
from masthead.steps.context import Context
from masthead.steps.slack import listening, pages

if TYPE_CHECKING:
    from masthead.adapters.slack.chat import SlackChat
    from masthead.steps.slack.posting import Poster

_NO_SLACK = "No Slack channel is set, so nothing was posted."


class SlackSettings(Environment):
    slack_channel: str | None = None
    slack_curators: str = ""  # member ids, with commas between
    slack_digest_size: int = Field(default=15, ge=0, le=50)
    slack_bot_token: SecretStr | None = None  # on a stack, both secrets come from SSM
    slack_signing_secret: SecretStr | None = None
    slack_url: str = "https://slack.com/api/"
    slack_pace_seconds: NonNegativeFloat = 1  # Slack allows about a post a second in a channel
    api_url: str | None = None
    errand_function: str | None = None

    @field_validator("slack_channel")
    @classmethod
    def _an_id(cls, channel: str | None) -> str | None:
        """Slack would take a name for a post, but events carry the id, so no mark would ever count."""
        if channel and not _is_id(channel := channel.strip(), "CG"):
            raise ValueError("give the channel's id, such as C0123ABCDEF, which is at the foot of its About tab")
        return channel or None

    @property
    def curators(self) -> list[str]:
        return self.slack_curators.upper().replace(",", " ").split()


def respond(context: Context, settings: Settings, event: Mapping[str, Any]) -> dict[str, Any]:
    """Answer one request to the HTTP API."""
    request = http_api.Request.of(event)
    if request.method == "POST":
        return _hear(context, settings, request)
    name = request.parameters.get("name", "")
    if (content := pages.page(context, request.parameters.get("token", ""), name)) is None:
        return http_api.answer(404, "This link is wrong or has expired. `masthead run --stack` downloads an issue.")
    return http_api.page(request, name, content)


def post_digest(
    context: Context, settings: Settings, present: dt.datetime, failures: Sequence[str], broken: str | None
) -> str:
    """`broken` is the cause, if the day's work failed. Raises if Slack is down or refuses; it is safe to repeat."""
    from masthead.steps.slack import digest

    slack = SlackSettings.read(settings.deployed)
    if not slack.slack_channel:
        return _NO_SLACK
    poster, morning = _poster(context, settings, slack), digest.Morning(present, failures, broken)
    digest.post_breakage(poster, morning)  # before the panel is read, since that may be what broke
    relevance = wiring.panel(settings).rules.relevance
    return digest.post_digest(poster, morning, relevance=relevance, size=slack.slack_digest_size)


def announce(context: Context, settings: Settings, run_id: str | None, cause: str | None) -> str:
    from masthead.steps.slack import announcing

    slack = SlackSettings.read(settings.deployed)
    if not slack.slack_channel:
        return _NO_SLACK
    if not announcing.is_an_issue(context, run_id):
        return "The run is not an issue, so nothing was posted."
    return announcing.announce(_poster(context, settings, slack), run_id, cause)


def run_errand(context: Context, settings: Settings, event: Mapping[str, Any]) -> str:
    from masthead.steps.slack import errands
    from masthead.wiring.staff import StackStaff

    slack = SlackSettings.read(settings.deployed)
    if not slack.slack_channel:
        return _NO_SLACK
    act: Action = TypeAdapter(Action).validate_python(event)
    return errands.run_errand(_poster(context, settings, slack), StackStaff(context, settings), act)


def diagnose(settings: Settings) -> list[str]:
    """Faults, each with its cure. Having no Slack is not one."""
    faults = []
    try:
        slack = SlackSettings.read(settings.deployed)
        if not slack.slack_channel:
            return []
        if not slack.curators or not all(_is_id(curator, "UW") for curator in slack.curators):
            faults.append("The Slack curators must be member ids, such as U0123ABCDEF. Copy each from its profile.")
        if not _signing_secret(settings, slack):
            faults.append(_lacking(settings, "slack-signing-secret", "Signing Secret"))
        return faults + _chat(settings, slack).faults()
    except MastheadError as error:
        return [*faults, str(error)]


def _hear(context: Context, settings: Settings, request: http_api.Request) -> dict[str, Any]:
    slack = SlackSettings.read(settings.deployed)
    secret = _signing_secret(settings, slack)
    if not secret or not slack_requests.is_signed(secret, request.headers, request.body, context.now()):
        return http_api.answer(401, "The signature is missing, wrong or over five minutes old.")
    try:
        delivery = slack_requests.read(request.body)
    except ValueError:
        return http_api.answer(400, "The request is malformed.")
    if delivery.challenge is not None:
        return http_api.answer(200, json.dumps({"challenge": delivery.challenge}), "json")
    if delivery.act and delivery.channel == slack.slack_channel and delivery.act.user in slack.curators:
        listening.hear(context, _errands(slack), delivery.act)
    return http_api.answer(200)


def _errands(slack: SlackSettings) -> Errands:
    from masthead.adapters.slack.errands import LambdaErrands

    if not slack.errand_function:
        raise MastheadError("No function is set to run errands. Set MASTHEAD_ERRAND_FUNCTION.")
    return LambdaErrands(slack.errand_function)


def _poster(context: Context, settings: Settings, slack: SlackSettings) -> "Poster":
    from masthead.steps.slack.posting import Poster

    stack = settings.secrets.rpartition("/")[2] if settings.secrets else "NAME"  # they are at /masthead/NAME
    return Poster(context, _chat(settings, slack), stack, slack.api_url)


def _chat(settings: Settings, slack: SlackSettings) -> "SlackChat":
    from masthead.adapters.slack.chat import SlackChat

    if not (token := wiring.secret(settings, "slack-bot-token", slack.slack_bot_token)):
        raise MastheadError(_lacking(settings, "slack-bot-token", "Bot User OAuth Token"))
    return SlackChat(token, slack.slack_channel or "", slack.slack_url, slack.slack_pace_seconds)


def _signing_secret(settings: Settings, slack: SlackSettings) -> str | None:
    return wiring.secret(settings, "slack-signing-secret", slack.slack_signing_secret)


def _lacking(settings: Settings, name: str, title: str) -> str:
    variable = "MASTHEAD_" + name.upper().replace("-", "_")
    cure = f"Store it in SSM at {settings.secrets}/{name}" if settings.secrets else f"Set {variable}"
    return f"The Slack app's {title} is missing. {cure}."


def _is_id(text: str, initials: str) -> bool:
    return text.startswith(tuple(initials)) and text.isalnum() and text.isupper() and any(map(str.isdigit, text))
