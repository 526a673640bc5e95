"""A provider's adapter, connected as the wiring connects it, with these variables in place of the environment."""

from masthead.ports import Access
from masthead.wiring.providers import connect


def connected(provider, variables, call_seconds=30, concurrency=8):
    return connect(provider, Access(variables, variables.get, "Set {}".format, call_seconds, concurrency))
