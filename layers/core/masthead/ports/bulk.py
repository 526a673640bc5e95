"""What an import needs of a table, and no step does."""

from collections.abc import Iterable
from typing import Protocol

from masthead.ports import Item, Table


class BulkTable(Table, Protocol):
    def put_all(self, items: Iterable[Item]) -> None:
        """Put items that have distinct keys: as one transaction where the table can, and otherwise in order."""
