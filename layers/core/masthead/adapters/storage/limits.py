"""The size limit that both tables keep, so that a laptop's data always fits a stack."""

from masthead.domain.errors import MastheadError
from masthead.ports import ITEM_LIMIT, Item


def refuse_oversize(item: Item) -> None:
    if (size := len(item.body.encode())) > ITEM_LIMIT:
        raise MastheadError(f"{item.partition} {item.key} is {size:,} bytes; an item may be {ITEM_LIMIT:,}.")
