"""Reading files: ten times the usual size, and refusals past each limit under a cap on memory.

python -m benchmarks.documents
"""

import json
import multiprocessing
import resource
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from masthead.adapters.documents.files import document_from, read_document
from masthead.adapters.panel.files import read_panel
from masthead.domain.errors import MastheadError
from masthead.project import PERSONAS
from tests.support.documents import docx, eml, lines, pdf, run, xlsx, zipped

USUAL = 300  # sentences or rows
MEMORY = 512 * 2**20


def sentences(count: int) -> list[str]:
    return [f"Account {number} renewed in the spring and added {number % 40} seats." for number in range(count)]


def rows(count: int) -> list[list[str]]:
    return [["Account", "Seats", "Stage"], *([f"Account {number}", str(number), "Renewed"] for number in range(count))]


MAKERS: dict[str, Callable[[int], bytes]] = {
    "a.txt": lambda count: "\n\n".join(sentences(count)).encode(),
    "a.md": lambda count: "\n\n".join(sentences(count)).encode(),
    "a.html": lambda count: "<p>".join(sentences(count)).encode(),
    "a.eml": lambda count: eml("Renewals", "\n\n".join(sentences(count))),
    "a.csv": lambda count: "\n".join(map(",".join, rows(count))).encode(),
    "a.jsonl": lambda count: "\n".join(json.dumps({"said": text}) for text in sentences(count)).encode(),
    "a.docx": lambda count: docx(*map(run, sentences(count))),
    "a.xlsx": lambda count: xlsx(rows(count)),
    "a.pdf": lambda count: pdf(*(lines(*sentences(count)[start : start + 30]) for start in range(0, count, 30))),
}


def too_much() -> dict[str, bytes]:
    unpacks = zipped({"word/document.xml": " " * 200_000_000})
    return {
        **{f"long{name[1:]}": make(8_000 if name == "a.pdf" else 20_000) for name, make in MAKERS.items()},
        "huge.jsonl": b'{"a": 1}\n' * 550_000,
        "huge.json": b"[" + b'{"a": 1},' * 550_000 + b"1]",
        "huge.csv": b"a,b\n" + b"x,1\n" * 1_200_000,
        "narrow.csv": b"a,b\n" + b"x,1\n" * 190_000,
        "huge.html": b"<p>a" * 1_200_000,
        "huge.md": b"- a\n" * 190_000,
        "huge.eml": eml("Long", "Words go here.\n\n" * 1_000_000),
        "nested.json": b"[" * 1_000_000,
        "cell.csv": b"a,b\nx," + b"y" * 4_000_000,
        "letter.rtf": b"{\\rtf1 Hello}",
        "unpacks.docx": unpacks,
        "unpacks.xlsx": unpacks,
        "unpacks.pdf": pdf(b" " * 200_000_000),
        "keys/panel.toml": b"a." * 15_000 + b"a = 1",
        "lists/panel.toml": b"a = " + b"[" * 30_000,
    }


def seconds_to_read(name: str, data: bytes) -> float:
    """Of the processor, and the least of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        document_from(name, data)
        times.append(time.process_time() - start)
    return min(times)


def refusal(path: Path) -> tuple[float, str]:
    """In a process of its own, so it includes importing the file's library."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    start = time.process_time()
    try:
        read_panel(path.parent) if path.suffix == ".toml" else read_document(path)
    except MastheadError as error:
        return time.process_time() - start, str(error).partition(": ")[2]
    return float("inf"), "not refused"


def main() -> None:
    report = Report(f"Files of {USUAL} sentences or rows and ten times as many", simulated=False)
    for name, make in MAKERS.items():
        usual, large = (seconds_to_read(name, make(count)) for count in (USUAL, 10 * USUAL))
        report.at_most(f"{name}: from {usual:.3f} s, time grows by", large / usual, 15)
    with TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, data in too_much().items():
            (path := Path(folder, name)).parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            for persona in (PERSONAS / "analysis").glob("*.md") if path.suffix == ".toml" else ():
                path.with_name(persona.name).write_bytes(persona.read_bytes())
            seconds, cause = pool.apply(refusal, [path])
            report.at_most(f"{name}: {cause}"[:56], seconds, 2, "{:.2f} s")
    report.close()


if __name__ == "__main__":
    main()
