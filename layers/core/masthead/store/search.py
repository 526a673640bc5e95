"""A word index that needs no scan, and few writes.

Texts are indexed in batches. A batch's terms are dealt by hash among a fixed number of partitions, so looking up a
term reads one partition. Nothing is taken out: an article that was edited is also found by its earlier words.
"""

from collections import defaultdict
from collections.abc import Mapping
from zlib import crc32

from masthead.domain.articles.search import Postings
from masthead.domain.values import Value, fingerprint
from masthead.ports import Table
from masthead.store.repository import Repository

BATCH = 100  # texts; with MOST_TERMS, this keeps a shard within an item's size
_SHARDS = 64


class Shard(Value):
    ids: tuple[str, ...]
    terms: dict[str, str]  # each "place:weight place:weight", where a place is in `ids`


class SearchIndex:
    def __init__(self, table: Table, name: str) -> None:
        self._table, self._name = table, name
        self.covered = Repository(table, f"search#{name}", "covered#", Value)  # what need not be indexed again

    def add(self, batch: Mapping[str, Mapping[str, int]]) -> None:
        """Index some texts, given by id as the weights of their terms."""
        shards: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for place, weights in enumerate(batch.values()):
            for term, weight in weights.items():
                shards[_shard_of(term)][term].append(f"{place}:{weight}")
        for number, terms in shards.items():
            shard = Shard(ids=tuple(batch), terms={term: " ".join(entries) for term, entries in terms.items()})
            self._shards(number).put(shard, fingerprint(shard.model_dump_json(), length=16))

    def having(self, term: str) -> Postings:
        found: dict[str, int] = {}
        for shard in self._shards(_shard_of(term)).values():
            for entry in shard.terms.get(term, "").split():
                place, weight = map(int, entry.split(":"))
                found[shard.ids[place]] = max(weight, found.get(shard.ids[place], 0))
        return found

    def _shards(self, number: int) -> Repository[Shard]:
        return Repository(self._table, f"search#{self._name}#{number}", "batch#", Shard)


def _shard_of(term: str) -> int:
    return crc32(term.encode()) % _SHARDS
