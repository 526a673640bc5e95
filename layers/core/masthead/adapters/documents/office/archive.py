"""A Word or Excel file is a zip archive. A library is given only parts that were unpacked here, within a limit."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from lxml import etree

from masthead.adapters.documents.limits import UNPACKED_LIMIT, TooLarge

PART_LIMIT = 5_000
_MARKUP = re.compile(r".*\.(?:xml|rels)", re.IGNORECASE)


def unpacked(data: bytes) -> dict[str, bytes]:
    """The markup, by its name. Pictures and macros stay packed."""
    parts, room = {}, UNPACKED_LIMIT
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.filelist) > PART_LIMIT:
            raise TooLarge(f"it has more than {PART_LIMIT:,} parts")
        for name in filter(_MARKUP.fullmatch, archive.namelist()):
            if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("other methods unpack with no limit, and Office never uses them")
            with archive.open(name) as part:
                parts[name] = part.read(room + 1)
            if (room := room - len(parts[name])) < 0:
                raise TooLarge(f"it unpacks to more than {UNPACKED_LIMIT:,} bytes. Split it into smaller files")
            if b"<!ENTITY" in parts[name].replace(b"\0", b""):
                raise ValueError("entities expand with no limit, and Office never declares them")
    return parts


def packed(parts: Mapping[str, bytes]) -> io.BytesIO:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file


def parsed(part: bytes) -> etree._Element:
    return etree.fromstring(part, etree.XMLParser(resolve_entities=False))


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """The libraries have no error of their own for a damaged file: they raise whatever it leads them to."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except TooLarge:
        raise
    except Exception as error:
        raise ValueError(f"it is damaged, or was not made by {kind}. Open it and save it again") from error
