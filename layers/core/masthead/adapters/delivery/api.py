"""What the services have in common: a JSON API, whose failures are put in words that a curator can act on."""

import time
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from masthead.adapters.http_status import busy, is_passing, is_sendable, quoted
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.values import fingerprint
from masthead.ports.delivery import Fingerprints

TIMEOUT = 20.0  # seconds
LONGEST_WAIT = 5  # seconds, for a rate limit to pass
_REASONS = ("detail", "errors", "message", "context", "msg")  # the keys under which services explain themselves

Shape = TypeVar("Shape", bound=BaseModel)


def fingerprints(**parts: str | None) -> Fingerprints:
    return frozenset(fingerprint(name, *(text or "").split()) for name, text in parts.items())


class Api:
    def __init__(self, service: str, url: str, key: str) -> None:
        if not is_sendable(key):
            raise MastheadError(f"The {service} key has a line break or a curly quote in it. Paste it again.")
        self._service, self._url, self._key = service, url.rstrip("/"), key
        self.headers: Mapping[str, str] = {}

    def call(self, method: str, path: str, shape: type[Shape], **request: Any) -> Shape:
        return self._read(self._send(method, path, request), shape)

    def get_if_there(self, path: str, shape: type[Shape], **request: Any) -> Shape | None:
        response = self._send("GET", path, request)
        return None if response.status_code == 404 else self._read(response, shape)

    def _send(self, method: str, path: str, request: Mapping[str, Any]) -> httpx2.Response:
        """Only a request that a rate limit turned away is sent again, since any other may have taken effect."""
        try:
            with httpx2.Client(base_url=self._url, headers=self.headers, timeout=TIMEOUT) as http:
                response = http.request(method, path, **request)
                wait = busy(self._service, response.status_code, response.headers).retry_after
                if response.status_code == 429 and wait is not None and wait <= LONGEST_WAIT:
                    time.sleep(wait)
                    response = http.request(method, path, **request)
        except httpx2.InvalidURL as error:
            raise MastheadError(f"{self._service}'s address is not a web address: {self._url}.") from error
        except httpx2.HTTPError as error:
            raise Outage(f"{self._service} did not answer ({quoted(error, self._key)}).") from error
        return response

    def _read(self, response: httpx2.Response, shape: type[Shape]) -> Shape:
        if not response.is_success:
            raise self._refusal(response)
        try:
            return shape.model_validate_json(response.content)
        except ValidationError as error:
            raise Outage(f"The reply from {self._url} is not one of {self._service}'s. Check the address.") from error

    def _refusal(self, response: httpx2.Response) -> MastheadError:
        status = response.status_code
        if response.is_redirect:
            place = quoted(response.headers.get("location"), self._key)
            return MastheadError(f"{self._service} is not at {self._url}, but at {place}. Correct its address.")
        try:
            reason = quoted(" ".join(_reasons(response.json())), self._key)
        except ValueError:
            reason = ""
        reason = reason or response.reason_phrase
        if status == 401:
            return MastheadError(f"{self._service} rejected the key ({reason}). Set a valid one.")
        failure = Outage if is_passing(status) else MastheadError
        return failure(f"{self._service} answered {status}: {reason}.")


def _reasons(said: object) -> Iterator[str]:
    if isinstance(said, str):
        yield said
    elif isinstance(said, list):
        for each in said:
            yield from _reasons(each)
    elif isinstance(said, dict):
        yield from _reasons([said.get(key) for key in _REASONS])
