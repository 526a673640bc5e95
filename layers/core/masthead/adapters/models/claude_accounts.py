"""Who pays for Claude: the holder of an Anthropic key, or an AWS account."""

from collections.abc import Iterator
from contextlib import contextmanager

import anthropic

from masthead.adapters import http_status
from masthead.domain.errors import Stopped
from masthead.ports import Access

_KEY, _WORKSPACE, _AWS_WORKSPACE = "ANTHROPIC_API_KEY", "ANTHROPIC_WORKSPACE_ID", "ANTHROPIC_AWS_WORKSPACE_ID"
_CONNECT_SECONDS = 10
_NO_RETRIES = 0  # the SDK's own would sleep past a Lambda's deadline, and hide a 429 from the throttle


def account(access: Access) -> "KeyAccount | AwsAccount":
    return AwsAccount(access) if access.settings.get(_AWS_WORKSPACE) else KeyAccount(access)


class KeyAccount:
    address_setting = "ANTHROPIC_BASE_URL"
    workspace_setting = _WORKSPACE  # for a key that belongs to an organisation
    if_rejected = f"Claude rejected the API key. Put a valid one in {_KEY} (on a stack, in SSM)."
    if_forbidden = "Check the key's rights in the Console."

    def __init__(self, access: Access) -> None:
        if not (key := access.secret(_KEY)):
            raise Stopped(f"There is no Claude key. {access.how_to_set(_KEY)}, or use the extractive model.")
        self.key: str | None = http_status.sendable(key, _KEY)
        workspace = http_status.sendable(access.settings.get(_WORKSPACE, ""), _WORKSPACE)
        self._client = anthropic.Anthropic(
            api_key=self.key,
            base_url=_address(access, self.address_setting),
            default_headers={"anthropic-workspace-id": workspace} if workspace else {},
            timeout=_timeout(access),
            max_retries=_NO_RETRIES,
        )

    def client(self) -> anthropic.Anthropic:
        return self._client


class AwsAccount:
    """The credentials are found once, here: a run on a laptop hides the AWS settings from all that it calls."""

    key = None
    address_setting = "ANTHROPIC_AWS_BASE_URL"
    workspace_setting = _AWS_WORKSPACE
    if_rejected = "Claude Platform on AWS rejected the credentials. Sign in to AWS again."
    if_forbidden = "Subscribe to Claude Platform on AWS, and allow aws-external-anthropic:CreateInference."

    def __init__(self, access: Access) -> None:
        import boto3

        with _signing_in():
            session = boto3.Session()
            credentials = session.get_credentials()
        region = access.settings.get("AWS_REGION") or session.region_name
        if not (credentials and region):
            raise Stopped(f"{_AWS_WORKSPACE} needs AWS credentials and a region. Run `aws login`, and set AWS_REGION.")
        self._credentials = credentials
        self._client = anthropic.AnthropicAWS(
            aws_region=region,
            workspace_id=http_status.sendable(access.settings[_AWS_WORKSPACE], _AWS_WORKSPACE),
            base_url=_address(access, self.address_setting),
            timeout=_timeout(access),
            max_retries=_NO_RETRIES,
        )
        self.client()  # some credentials are not fetched until they are used

    def client(self) -> anthropic.Anthropic:
        """Signed with the credentials of the moment, since temporary ones are renewed."""
        with _signing_in():
            now = self._credentials.get_frozen_credentials()
        return self._client.copy(
            aws_access_key=now.access_key, aws_secret_key=now.secret_key, aws_session_token=now.token
        )


@contextmanager
def _signing_in() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise Stopped(
            f"AWS gave no credentials for Claude: {http_status.quoted(error, None)}. Sign in again."
        ) from error


def _address(access: Access, setting: str) -> str | None:
    address = access.settings.get(setting)
    if address and not address.lower().startswith(("http://", "https://")):
        raise Stopped(f"{setting} is not a web address. Begin it with https://, or unset it.")
    return address or None


def _timeout(access: Access) -> anthropic.Timeout:
    """Replies are streamed, so this limits a silence and not a long reply."""
    return anthropic.Timeout(access.call_seconds, connect=min(access.call_seconds, _CONNECT_SECONDS))
