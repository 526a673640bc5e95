"""What every value in the domain has in common."""

import hashlib
import threading
from typing import Any

from pydantic import BaseModel, ConfigDict

_BUILDING = threading.RLock()


class Value(BaseModel):
    """Immutable, strict about unknown keys, and storable as JSON.

    Stored values outlive releases: give a new field a default, and never rename or remove one without a
    migration in `store.repository`.
    """

    # Schemas are built on first use, which keeps the quick commands quick.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, serialize_by_alias=True)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """First use can come from several threads at once, and pydantic's own build is not safe for that."""
        with _BUILDING:
            return super().model_rebuild(**options)


def fingerprint(*parts: str, length: int = 32) -> str:
    """A stable hexadecimal name for some content."""
    return hashlib.sha256("\x1f".join(parts).encode(errors="replace")).hexdigest()[:length]


def counted(number: int, noun: str, plural: str = "") -> str:
    """'1 pick', '8 picks'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
