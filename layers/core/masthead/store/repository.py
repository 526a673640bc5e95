"""A typed view of the items that share a partition and a key prefix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import ValidationError

from masthead.domain.errors import MastheadError
from masthead.domain.values import Value
from masthead.ports import Item, Table

V = TypeVar("V", bound=Value)

FORMAT = 2
"""Format 1 needs no rewriting: its values lack only fields that have defaults, and `Plan` reads its picks."""
_LAST = "\U0010ffff"


@dataclass(frozen=True)
class Repository(Generic[V]):
    """With no `key`, a method addresses the item whose key is the prefix itself."""

    table: Table
    partition: str
    prefix: str
    holds: type[V]

    def get(self, key: str = "") -> V | None:
        item = self.table.get(self.partition, self.prefix + key)
        return self._read(item) if item else None

    def need(self, key: str = "") -> V:
        if (value := self.get(key)) is None:
            raise MastheadError(f"The store has no {self.partition} {self.prefix}{key}. Start over with --fresh.")
        return value

    def predates_this_format(self, key: str = "") -> bool:
        item = self.table.get(self.partition, self.prefix + key)
        return item is not None and item.format < FORMAT

    def put(self, value: V, key: str = "") -> None:
        self.table.put(self._item(value, key))

    def once(self, make: Callable[[], V], key: str = "") -> V:
        """What is stored, or else what `make` gives, now stored. This is what makes a step safe to repeat."""
        if (value := self.get(key)) is None:
            self.put(value := make(), key)
        return value

    def add(self, value: V, key: str = "") -> bool:
        """Store it unless something is there already. Says whether it was stored."""
        return self.table.swap(self._item(value, key), None)

    def update(self, change: Callable[[V | None], V], key: str = "") -> V:
        """Read, change and write as one step. `change` may be called again if another writer got in first."""
        while True:
            old = self.table.get(self.partition, self.prefix + key)
            value = change(self._read(old) if old else None)
            new = self._item(value, key)
            if new == old or self.table.swap(new, old):
                return value

    def delete(self, key: str = "") -> None:
        self.table.delete(self.partition, self.prefix + key)

    def items(self, start: str = "", end: str | None = None) -> Iterator[tuple[str, V]]:
        """In key order: the keys that begin with `start`, or those from `start` through any that begin with `end`."""
        last = self.prefix + (start if end is None else end) + _LAST
        for item in self.table.query(self.partition, self.prefix + start, last):
            yield item.key.removeprefix(self.prefix), self._read(item)

    def values(self, start: str = "") -> list[V]:
        return [value for _, value in self.items(start)]

    def chosen(self, wanted: Callable[[str], bool]) -> list[V]:
        """Those whose keys are wanted. The rest are not parsed, which is most of the cost of reading them."""
        items = self.table.query(self.partition, self.prefix, self.prefix + _LAST)
        return [self._read(item) for item in items if wanted(item.key.removeprefix(self.prefix))]

    def _item(self, value: V, key: str) -> Item:
        return Item(self.partition, self.prefix + key, value.model_dump_json(), FORMAT)

    def _read(self, item: Item) -> V:
        if item.format > FORMAT:
            raise MastheadError(f"This data is in format {item.format}, from a newer Masthead. Upgrade to open it.")
        try:
            return self.holds.model_validate_json(item.body)
        except ValidationError as error:
            raise MastheadError(
                f"The stored item {item.partition} {item.key} is damaged, or is from a newer Masthead. "
                "Upgrade, or import a backup."
            ) from error
