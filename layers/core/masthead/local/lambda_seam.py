"""The one place that reaches into moto. Without Docker its Lambda only echoes, so `invoke` is replaced."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from moto.awslambda_simple.models import LambdaSimpleBackend


@contextmanager
def real_invocations(invoke: Callable[[str, dict[str, Any]], dict[str, Any]]) -> Iterator[None]:
    """While this is open, invoking a Lambda calls `invoke(function name, event)`."""

    def replacement(
        backend: object, function_name: str, qualifier: object, body: str, headers: object, response_headers: Any
    ) -> bytes:
        try:
            result = invoke(function_name, json.loads(body))
        except Exception as error:  # noqa: BLE001 (the Lambda runtime reports every error this way)
            response_headers["x-amz-function-error"] = "Unhandled"
            result = {"errorType": type(error).__name__, "errorMessage": str(error)}
        return json.dumps(result).encode()

    with patch.object(LambdaSimpleBackend, "invoke", replacement):
        yield
