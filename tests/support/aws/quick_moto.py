"""moto, without the work that it would repeat for every stack and every query. Its answers are the same."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import boto3
from moto import mock_aws
from moto.dynamodb.models.table import Table

_CONFIG = {"stepfunctions": {"execute_state_machine": True}, "lambda": {"use_docker": False}}


@contextmanager
def quick_moto():
    from moto.stepfunctions.parser.models import StepFunctionsParserBackend  # slow, so not while collecting

    with (
        mock_aws(config=_CONFIG),
        patch.object(boto3, "DEFAULT_SESSION", _session()),
        patch.object(Table, "all_items", _all_items),
        patch.object(StepFunctionsParserBackend, "_validate_definition", _validator(StepFunctionsParserBackend)),
    ):
        yield


@cache
def _session():
    """A new session reads each service's description from disk again."""
    return boto3.Session()


@cache
def _validator(backend):
    """Every stack has the same state machine, so it is parsed for faults once."""
    return cache(backend._validate_definition)


def _all_items(table):
    """moto sorts the whole table for each query. Our keys are strings, which compare far faster than its wrappers."""
    items = (item for partition in table.items.values() for item in partition.values())
    return sorted(items, key=lambda item: (item.hash_key.value, item.range_key.value))
