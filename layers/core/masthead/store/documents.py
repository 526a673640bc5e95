"""Documents, stored once by the hash of their content."""

from collections.abc import Iterator, Mapping

from masthead.domain.articles.documents import Document
from masthead.ports import Table
from masthead.store.repository import Repository


class Documents:
    def __init__(self, table: Table) -> None:
        self._table = table

    def put(self, document: Document) -> str:
        self._repository(document.hash).put(document)
        return document.hash

    def get(self, document_hash: str) -> Document:
        return self._repository(document_hash).need()

    def _repository(self, document_hash: str) -> Repository[Document]:
        return Repository(self._table, f"doc#{document_hash}", "document", Document)


class StoredEvidence(Mapping[str, Document]):
    """Documents by source id, each read when it is first wanted."""

    def __init__(self, documents: Documents, hashes: Mapping[str, str]) -> None:
        self._documents = documents
        self._hashes = hashes
        self._read: dict[str, Document] = {}

    def __getitem__(self, source: str) -> Document:
        if source not in self._read:
            self._read[source] = self._documents.get(self._hashes[source])
        return self._read[source]

    def __contains__(self, source: object) -> bool:
        return source in self._hashes

    def __iter__(self) -> Iterator[str]:
        return iter(self._hashes)

    def __len__(self) -> int:
        return len(self._hashes)
