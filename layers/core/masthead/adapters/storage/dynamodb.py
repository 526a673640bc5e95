"""The table on DynamoDB. Bodies are JSON strings, which keeps Decimal out of the domain."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any

from botocore.exceptions import BotoCoreError, ClientError

from masthead.adapters.storage.limits import refuse_oversize
from masthead.domain.errors import Outage
from masthead.ports import Item

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

_BATCH = 25  # the most items in one BatchWriteItem
_WAITS = (0, 0.05, 0.1, 0.2, 0.5, 1, 2, 4, 8, 16)  # seconds, before each try at what a busy table left unprocessed


class DynamoTable:
    def __init__(self, client: "DynamoDBClient", name: str) -> None:
        self._client = client
        self._name = name

    def get(self, partition: str, key: str) -> Item | None:
        with self._translated():
            found = self._client.get_item(TableName=self._name, Key=_key(partition, key), ConsistentRead=True)
        return _item(found["Item"]) if "Item" in found else None

    def put(self, item: Item) -> None:
        with self._translated():
            self._client.put_item(TableName=self._name, Item=_attributes(item))

    def put_all(self, items: Iterable[Item]) -> None:
        remaining = iter(items)
        while batch := list(islice(remaining, _BATCH)):
            self._put_batch(batch)

    def swap(self, item: Item, expected: Item | None) -> bool:
        condition: dict[str, Any] = {"ConditionExpression": "attribute_not_exists(pk)"}
        if expected:
            values = {":body": {"S": expected.body}}
            condition = {"ConditionExpression": "body = :body", "ExpressionAttributeValues": values}
        with self._translated():
            try:
                self._client.put_item(TableName=self._name, Item=_attributes(item), **condition)
            except self._client.exceptions.ConditionalCheckFailedException:
                return False
        return True

    def delete(self, partition: str, key: str) -> None:
        with self._translated():
            self._client.delete_item(TableName=self._name, Key=_key(partition, key))

    def query(self, partition: str, start: str, end: str) -> Iterator[Item]:
        if start > end:  # DynamoDB calls this an error; the port calls it empty
            return
        values = {":pk": {"S": partition}, ":end": {"S": end}} | ({":start": {"S": start}} if start else {})
        pages = self._client.get_paginator("query").paginate(
            TableName=self._name,
            KeyConditionExpression="pk = :pk AND sk " + ("BETWEEN :start AND :end" if start else "<= :end"),
            ExpressionAttributeValues=values,
            ConsistentRead=True,
        )
        with self._translated():
            yield from (_item(found) for page in pages for found in page["Items"])

    def scan(self) -> Iterator[Item]:
        pages = self._client.get_paginator("scan").paginate(TableName=self._name, ConsistentRead=True)
        with self._translated():
            yield from (_item(found) for page in pages for found in page["Items"])

    def _put_batch(self, items: Iterable[Item]) -> None:
        unprocessed: Any = {self._name: [{"PutRequest": {"Item": _attributes(item)}} for item in items]}
        for wait in _WAITS:
            time.sleep(wait)
            with self._translated():
                unprocessed = self._client.batch_write_item(RequestItems=unprocessed).get("UnprocessedItems")
            if not unprocessed:
                return
        raise Outage(f"DynamoDB table {self._name} is too busy to take more. Try again in a few minutes.")

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (BotoCoreError, ClientError) as error:
            raise Outage(f"DynamoDB table {self._name} could not be used: {error}") from error


def _key(partition: str, key: str) -> dict[str, Any]:
    return {"pk": {"S": partition}, "sk": {"S": key}}


def _attributes(item: Item) -> dict[str, Any]:
    refuse_oversize(item)
    return _key(item.partition, item.key) | {"body": {"S": item.body}, "format": {"N": str(item.format)}}


def _item(found: Mapping[str, Any]) -> Item:
    return Item(found["pk"]["S"], found["sk"]["S"], found["body"]["S"], int(found["format"]["N"]))
