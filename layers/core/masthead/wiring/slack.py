"""Slack, assembled. The function that answers Slack imports this, so whatever it can do without is imported late."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from masthead import wiring
from masthead.adapters.aws import http_api
from masthead.adapters.slack import requests as slack_requests
from masthead.domain.errors import MastheadError
from masthead.domain.slack.ids import is_channel_id, is_member_id
from masthead.domain.slack.remarks import Action, Curators, SignIn
from masthead.ports.chat import Worker
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.slack import listening, pages

if TYPE_CHECKING:
    from masthead.adapters.slack.chat import SlackChat
    from masthead.steps.slack.posting import Poster

_NO_SLACK = "No Slack channel is set, so nothing was posted."
_TOKEN, _SIGNING_SECRET = "MASTHEAD_SLACK_BOT_TOKEN", "MASTHEAD_SLACK_SIGNING_SECRET"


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
    from masthead.steps.slack import digest, pruning

    if not settings.slack_channel:
        return _NO_SLACK
    poster, morning = _poster(context, settings), digest.Morning(present, failures, broken)
    digest.post_breakage(poster, morning)  # before the panel is read, since that may be what broke
    relevance = wiring.panel(settings).rules.relevance
    posted = digest.post_digest(poster, morning, relevance=relevance, size=settings.slack_digest_size)
    pruning.prune(context)
    return posted


def announce(context: Context, settings: Settings, run_id: str | None, cause: str | None) -> str:
    from masthead.steps.slack import announcing

    if not settings.slack_channel:
        return _NO_SLACK
    return announcing.announce(context, partial(_poster, context, settings), run_id, cause)


def carry_out(context: Context, settings: Settings, event: Mapping[str, Any]) -> str:
    from masthead.steps.slack import worker
    from masthead.wiring.slack_services import StackServices

    if not settings.slack_channel:
        return _NO_SLACK
    act: Action = TypeAdapter(Action).validate_python(event)
    if isinstance(act, SignIn):
        return worker.offer_desk(_poster(context, settings), settings.desk_url, act)
    return worker.carry_out(_poster(context, settings), StackServices(context, settings), act)


def diagnose(settings: Settings) -> list[str]:
    """Faults, each with its cure. Having no Slack is not one."""
    faults = []
    try:
        if not settings.slack_channel:
            return []
        if not settings.curators or not all(map(is_member_id, settings.curators)):
            faults.append("The Slack curators must be member ids, such as U0123ABCDEF. Copy each from its profile.")
        if not wiring.secret(settings, _SIGNING_SECRET):
            faults.append(f"The Slack app's Signing Secret is missing. {wiring.how_to_set(settings, _SIGNING_SECRET)}.")
        return faults + _chat(settings).faults()
    except MastheadError as error:
        return [*faults, str(error)]


def _hear(context: Context, settings: Settings, request: http_api.Request) -> dict[str, Any]:
    secret = wiring.secret(settings, _SIGNING_SECRET)
    if not secret or not slack_requests.is_signed(secret, request.headers, request.body, context.now()):
        return http_api.answer(401, "The signature is missing, wrong or over five minutes old.")
    try:
        received = slack_requests.read(request.body)
    except ValueError:
        return http_api.answer(400, "The request is malformed.")
    if received.challenge is not None:
        return http_api.answer(200, json.dumps({"challenge": received.challenge}), "json")
    if received.act and Curators(settings.slack_channel, settings.curators).did(received.act, received.channel):
        listening.hear(context, _worker(settings), received.act)
    return http_api.answer(200)


def _worker(settings: Settings) -> Worker:
    from masthead.adapters.aws.worker import LambdaWorker

    if not settings.worker_function:
        raise MastheadError("Slack's worker function is not set. Set MASTHEAD_ERRAND_FUNCTION.")
    return LambdaWorker(settings.worker_function)


def _poster(context: Context, settings: Settings) -> "Poster":
    from masthead.steps.slack.posting import Poster

    stack = settings.secrets.rpartition("/")[2] if settings.secrets else "NAME"  # they are at /masthead/NAME
    return Poster(context, _chat(settings), stack, settings.api_url)


def _chat(settings: Settings) -> "SlackChat":
    from masthead.adapters.slack.chat import SlackChat

    # Slack would take a name for a post, but events carry the id, so no mark would ever count.
    if not is_channel_id(settings.slack_channel or ""):
        raise MastheadError("For the Slack channel, give the channel's id, such as C0123ABCDEF, from its About tab.")
    if not (token := wiring.secret(settings, _TOKEN)):
        raise MastheadError(f"The Slack app's Bot User OAuth Token is missing. {wiring.how_to_set(settings, _TOKEN)}.")
    return SlackChat(token, settings.slack_channel or "", settings.slack_url, settings.slack_pace_seconds)
