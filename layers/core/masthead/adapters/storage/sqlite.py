"""The table in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from masthead.adapters.storage.limits import refuse_oversize
from masthead.domain.errors import MastheadError
from masthead.ports import Item

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS items (
    partition TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL, format INTEGER NOT NULL,
    PRIMARY KEY (partition, key)
);
"""
_SELECT = "SELECT partition, key, body, format FROM items"
_PRIMARY_CODE = 0xFF  # the bits of an error code that give its kind
_WAIT = 30  # seconds, for another process's write


class SqliteTable:
    """Each statement commits by itself, so a killed process loses nothing that it was told was stored."""

    def __init__(self, path: Path | str) -> None:
        self._path = path
        self._lock = threading.RLock()
        try:
            self._db = sqlite3.connect(path, timeout=_WAIT, isolation_level=None, check_same_thread=False)
            self._db.executescript(_SCHEMA)
        except sqlite3.Error as error:
            raise self._unusable(error) from error

    def get(self, partition: str, key: str) -> Item | None:
        rows, _ = self._run(f"{_SELECT} WHERE partition = ? AND key = ?", partition, key)
        return Item(*rows[0]) if rows else None

    def put(self, item: Item) -> None:
        self._insert("REPLACE", item)

    def put_all(self, items: Iterable[Item]) -> None:
        with self._lock:
            self._run("BEGIN IMMEDIATE")
            try:
                for item in items:
                    self.put(item)
                self._run("COMMIT")
            finally:
                self._db.rollback()  # nothing, once committed

    def swap(self, item: Item, expected: Item | None) -> bool:
        if expected is None:
            return self._insert("IGNORE", item)
        refuse_oversize(item)
        sql = "UPDATE items SET body = ?, format = ? WHERE partition = ? AND key = ? AND body = ?"
        return self._run(sql, item.body, item.format, item.partition, item.key, expected.body)[1] == 1

    def delete(self, partition: str, key: str) -> None:
        self._run("DELETE FROM items WHERE partition = ? AND key = ?", partition, key)

    def query(self, partition: str, start: str, end: str) -> Iterator[Item]:
        sql = f"{_SELECT} WHERE partition = ? AND key BETWEEN ? AND ? ORDER BY key"
        return (Item(*row) for row in self._run(sql, partition, start, end)[0])

    def scan(self) -> Iterator[Item]:
        after = ("", "")
        sql = f"{_SELECT} WHERE (partition, key) > (?, ?) ORDER BY partition, key LIMIT 500"
        while rows := self._run(sql, *after)[0]:
            yield from (Item(*row) for row in rows)
            after = rows[-1][:2]

    def _insert(self, on_conflict: str, item: Item) -> bool:
        refuse_oversize(item)
        sql = f"INSERT OR {on_conflict} INTO items VALUES (?, ?, ?, ?)"
        return self._run(sql, item.partition, item.key, item.body, item.format)[1] == 1

    def _run(self, sql: str, *parameters: object) -> tuple[list[Any], int]:
        try:
            with self._lock:
                cursor = self._db.execute(sql, parameters)
                return cursor.fetchall(), cursor.rowcount
        except sqlite3.Error as error:
            raise self._unusable(error) from error

    def _unusable(self, error: sqlite3.Error) -> MastheadError:
        # Stored bytes that are not UTF-8 fail in Python, with no code from SQLite.
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & _PRIMARY_CODE:
            case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
                return MastheadError(
                    f"The store {self._path} is damaged, or is not Masthead's. Move it, and any -wal and -shm files "
                    "beside it, to another folder. Then bring back your last export with `masthead import FILE`."
                )
            case sqlite3.SQLITE_FULL:
                cure = "The disk is full. Free some space, and run the command again."
            case sqlite3.SQLITE_BUSY:
                cure = "Another program is holding it. Close that, and run the command again."
            case _:
                cure = "Check that it is a file that you may write to, or set MASTHEAD_HOME."
        return MastheadError(f"Cannot use {self._path}: {error}. {cure}")
