"""Secrets from SSM Parameter Store, read at run time because CloudFormation cannot resolve a SecureString."""

import time
from functools import lru_cache

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from masthead.domain.errors import Outage

_FRESH = 60  # seconds: how soon a warm function notices a new or rotated secret


def read_secret(name: str) -> str | None:
    """None when there is no such parameter."""
    return _read(name, int(time.monotonic() // _FRESH))


@lru_cache(maxsize=32)
def _read(name: str, period: int) -> str | None:
    try:
        return boto3.client("ssm").get_parameter(Name=name, WithDecryption=True)["Parameter"]["Value"].strip()
    except (BotoCoreError, ClientError) as error:
        if isinstance(error, ClientError) and error.response["Error"]["Code"] == "ParameterNotFound":
            return None
        raise Outage(f"The secret {name} could not be read from SSM: {error}") from error
