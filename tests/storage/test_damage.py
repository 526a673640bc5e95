import sqlite3
from contextlib import closing

import pytest

from masthead.adapters.storage import sqlite
from masthead.adapters.storage.sqlite import SqliteTable
from masthead.domain.errors import MastheadError
from masthead.ports import Item

DAMAGE = {
    "another kind of file": lambda data: b"Dear diary. " * 500,
    "cut short": lambda data: data[: len(data) // 2],
    "pages wiped": lambda data: data[:12_288] + bytes(len(data) - 12_288),
    "text garbled": lambda data: data.replace(b"words", b"\xff" * 5),
    "another program's table": lambda data: data.replace(b"body TEXT", b"note TEXT"),
}


@pytest.fixture
def store(tmp_path):
    SqliteTable(tmp_path / "live.db").put_all(Item("notes", f"{n:03}", "words " * 100, 1) for n in range(100))
    with closing(sqlite3.connect(tmp_path / "live.db")) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "masthead.db")])
    return tmp_path / "masthead.db"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_called_damaged_with_the_way_back(store, damage):
    store.write_bytes(DAMAGE[damage](store.read_bytes()))
    with pytest.raises(MastheadError, match=r"masthead.db is damaged.*masthead import"):
        list(SqliteTable(store).scan())


def test_a_store_that_another_program_holds_is_not_called_damaged(store, monkeypatch):
    monkeypatch.setattr(sqlite, "_WAIT", 0)
    table = SqliteTable(store)
    with closing(sqlite3.connect(store)) as other, pytest.raises(MastheadError, match="Another program is holding"):
        other.execute("BEGIN EXCLUSIVE")
        table.delete("notes", "001")
