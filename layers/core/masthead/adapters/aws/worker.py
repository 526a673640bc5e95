"""A worker is a Lambda function. It is invoked asynchronously, so Lambda queues and retries."""

from typing import Any

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from masthead.domain.errors import Outage
from masthead.domain.values import Value


class LambdaWorker:
    def __init__(self, function: str) -> None:
        self._function = function

    def send(self, work: Value) -> None:
        client: Any = boto3.client("lambda")  # made here, since most requests need no worker
        try:
            client.invoke(FunctionName=self._function, InvocationType="Event", Payload=work.model_dump_json())
        except (BotoCoreError, ClientError) as error:
            raise Outage(f"The function {self._function} could not be invoked: {error}") from error
