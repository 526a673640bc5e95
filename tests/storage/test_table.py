"""One set of rules for both tables."""

import threading

import boto3
import pytest
from moto import mock_aws

from masthead.adapters.storage.dynamodb import DynamoTable
from masthead.adapters.storage.sqlite import SqliteTable
from masthead.domain.errors import MastheadError, Outage
from masthead.ports import ITEM_LIMIT, Item
from tests.support.aws.deployed import create_table

LAST = "\U0010ffff"


@pytest.fixture(params=["sqlite", "dynamodb"])
def table(request, tmp_path):
    if request.param == "sqlite":
        yield SqliteTable(tmp_path / "masthead.db")
    else:
        with mock_aws():
            yield create_table()


def item(key="k", body="{}", partition="p"):
    return Item(partition, key, body, 1)


def keys(items):
    return [found.key for found in items]


def test_what_is_put_comes_back_exactly(table):
    stored = Item("doc#é'; --", "k 1", '{"n": 0.1, "text": "“ü” 👍 \\u0000"}', 7)
    table.put(stored)
    assert table.get(stored.partition, stored.key) == stored
    assert table.get(stored.partition, "K 1") is None


def test_put_replaces_and_delete_can_be_repeated(table):
    table.put(item(body="1"))
    table.put(item(body="2"))
    assert list(table.scan()) == [item(body="2")]
    table.delete("p", "k")
    table.delete("p", "k")
    assert table.get("p", "k") is None


def test_swap_writes_only_over_what_was_expected(table):
    assert not table.swap(item(body="1"), item(body="0"))
    assert table.swap(item(body="1"), None)
    assert not table.swap(item(body="2"), None)
    assert not table.swap(item(body="2"), item(body="0"))
    assert table.get("p", "k") == item(body="1")
    assert table.swap(item(body="2"), item(body="1"))
    assert table.get("p", "k") == item(body="2")


def test_a_query_keeps_to_its_partition_and_includes_both_ends(table):
    table.put_all([*map(item, "dbace"), item("c", partition="p2")])
    assert keys(table.query("p", "b", "d")) == ["b", "c", "d"]
    assert keys(table.query("p", "", "b")) == ["a", "b"]
    assert keys(table.query("p", "d", "b")) == []
    assert keys(table.query("absent", "", LAST)) == []


def test_keys_sort_by_code_point(table):
    names = ["10", "9", "Z", "a", "a#b", "a-b", "é", "\uffee", "👍"]
    table.put_all(map(item, reversed(names)))
    assert keys(table.query("p", "", LAST)) == names


def test_reading_goes_on_past_a_page(table):
    large = [item(f"{number:03}", "x" * 2_100) for number in range(520)]  # over 1 MB, and over 500 rows
    table.put_all(large)
    assert list(table.query("p", "", LAST)) == large
    assert sorted(keys(table.scan())) == keys(large)


def test_the_size_limit_is_in_bytes_and_a_refusal_loses_nothing(table):
    largest, too_large = item(body="é" * (ITEM_LIMIT // 2)), item(body="é" * (ITEM_LIMIT // 2 + 1))
    table.put(largest)
    for write in (table.put, lambda new: table.swap(new, largest), lambda new: table.put_all([new])):
        with pytest.raises(MastheadError, match="bytes"):
            write(too_large)
    assert table.get("p", "k") == largest


def test_of_several_processes_swapping_at_once_one_wins(tmp_path):
    tables, wins = [SqliteTable(tmp_path / "masthead.db") for _ in range(8)], []
    threads = [threading.Thread(target=lambda t=table: wins.append(t.swap(item(), None))) for table in tables]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(wins) == [False] * 7 + [True]


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "masthead.db").write_text("A shopping list, saved in the wrong place. " * 5)
    with pytest.raises(MastheadError, match=r"masthead\.db"):
        SqliteTable(tmp_path / "masthead.db")


def test_a_table_that_cannot_be_reached_is_an_outage():
    with mock_aws(), pytest.raises(Outage, match="Gone"):
        list(DynamoTable(boto3.client("dynamodb"), "Gone").query("p", "", LAST))


def test_what_a_busy_dynamodb_leaves_unprocessed_is_sent_again():
    class OneAtATime:
        def batch_write_item(self, RequestItems):
            first, *rest = RequestItems["Table"]
            written.append(first["PutRequest"]["Item"]["sk"]["S"])
            return {"UnprocessedItems": {"Table": rest} if rest else {}}

    written = []
    DynamoTable(OneAtATime(), "Table").put_all(map(item, "abc"))
    assert written == ["a", "b", "c"]
