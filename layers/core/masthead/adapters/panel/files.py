"""A panel's folder: panel.toml, one Markdown file for each persona, and samples of the curator's voice."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from markdown_it import MarkdownIt
from pydantic import ValidationError

from masthead.adapters.documents.decoding import decoded
from masthead.domain.errors import MastheadError
from masthead.domain.llm.choice import is_model_name
from masthead.domain.llm.models import JOBS
from masthead.domain.panel import checks as panel_checks
from masthead.domain.panel.checks import SETTINGS, slug
from masthead.domain.panel.panel import Column, JobSetting, Member, Panel, Pillar, Role, Rules, Scoring, Track
from masthead.domain.panel.sections import IssueText, SectionSetting

FILE_BYTES = 32_000
VOICE = "voice"
GUIDE = "guide.md"
VOICE_SAMPLES = 5
VOICE_CHARACTERS = 8_000  # in one sample

_FROM_THE_FOLDER = ("id", "members", "reviewer", "voice", "voice_guide")
_KEYS: Mapping[str, Collection[str]] = {
    "": [key for key in Panel.model_fields if key not in _FROM_THE_FOLDER],
    "pillars": Pillar.model_fields,
    "columns": Column.model_fields,
    "sections": SectionSetting.model_fields,
    "issue": IssueText.model_fields,
    "rules": Rules.model_fields,
    "scoring": Scoring.model_fields,
    "marked": Track.model_fields,
    "found": Track.model_fields,
    "models": JOBS,
    **dict.fromkeys(JOBS, JobSetting.model_fields),
}
"""The keys that each table of panel.toml may have, by the table's name."""

_HEADER = ("Role", "Reads as", "Model")
_SECTIONS = {
    "Prior": "prior",
    "Method": "method",
    "Evidence standard": "evidence_standard",
    "Refuses": "refuses",
    "Calibration anchors": "anchors",
    "Lens": "lens",
}
_LONG_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*){20}""")  # a.b.c…; tomllib is slow
_BULLET = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+", re.MULTILINE)


def read_panel(folder: Path) -> Panel:
    """Raises MastheadError with the first mistake, naming its file."""
    if not (folder / SETTINGS).is_file():
        raise MastheadError(
            f"There is no {SETTINGS} in {folder}. Give a panel's folder, or start one with `masthead panel new`."
        )
    personas = [_persona(path) for path in _persona_files(folder)]
    voice = _voice(folder)
    with _naming(folder):
        _refuse(panel_checks.seating_faults(personas))
    from_the_folder = {
        "id": slug(folder.resolve().name),
        "members": [persona.model_dump() for persona in personas if persona.role != "reviewer"],
        "reviewer": next(persona.model_dump() for persona in personas if persona.role == "reviewer"),
        "voice": voice,
        "voice_guide": _voice_text(guide) if (guide := folder / VOICE / GUIDE).is_file() else "",
    }
    with _naming(folder / SETTINGS):
        panel = _panel(_settings(folder / SETTINGS) | from_the_folder)
        _refuse(panel_checks.setting_faults(panel))
    with _naming(folder):
        _refuse(panel_checks.size_faults(panel))
    return panel


def panel_files(folder: Path) -> list[Path]:
    """Every file that is part of the panel."""
    return [folder / SETTINGS, *_persona_files(folder), *_voice_files(folder)]


def voice_samples(folder: Path) -> list[Path]:
    return [path for path in _voice_files(folder) if path.name != GUIDE]


def persona_mistakes(folder: Path) -> list[str]:
    """The first mistake in each of a panel's persona files."""
    mistakes = []
    for path in _persona_files(folder) if (folder / SETTINGS).is_file() else ():
        try:
            _persona(path)
        except MastheadError as error:
            mistakes.append(str(error))
    return mistakes


def _persona(path: Path) -> Member:
    with _naming(path):
        name, preamble, sections = _outline(_text(path).replace("\N{NO-BREAK SPACE}", " "))
        header = _entries(_header_lines(preamble), _HEADER, "key")
        body = _entries(sections, _SECTIONS, "section")
        _refuse(f"'{key}:' is missing or empty. Put it under the title." for key in _HEADER[:2] if not header.get(key))
        role = header["Role"].casefold()
        if role not in get_args(Role):
            raise MastheadError(f"Role is {header['Role']!r}. {_suggestion(role, get_args(Role))}")
        if "Model" in header and not is_model_name(header["Model"]):
            raise MastheadError(f"Model: {panel_checks.not_a_model(header['Model'])}")
        lens = _terms(body.get("Lens", ""))
        # Only those who give verdicts read through a lens.
        filled = body | {"Lens": bool(lens) or role in ("moderator", "reviewer")}
        _refuse(f"The section '## {name}' is missing or empty. Write it." for name in _SECTIONS if not filled.get(name))
        fields = {_SECTIONS[heading]: text for heading, text in body.items()} | {"lens": lens}
        return Member.model_validate(
            {"id": slug(path.stem), "name": name, "role": role, "reads_as": header["Reads as"]}
            | {"model": header.get("Model"), **fields}
        )


def _outline(text: str) -> tuple[str, str, list[tuple[str, str]]]:
    """A persona file's title, what stands under it, and each section's heading and text."""
    lines = text.split("\n")
    tokens = MarkdownIt().parse(text)
    headings = [
        (token.tag, tokens[place + 1].content, token.map[0], token.map[1])
        for place, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.tag in ("h1", "h2") and token.map
    ]
    if not headings or headings[0][0] != "h1" or not headings[0][1] or "".join(lines[: headings[0][2]]).strip():
        raise MastheadError("A persona file starts with its name as a title, as in '# Builder'.")
    ends = [start for _, _, start, _ in headings[1:]] + [len(lines)]
    parts = [
        (heading, "\n".join(line.rstrip() for line in lines[below:end]).strip())
        for (_, heading, _, below), end in zip(headings, ends, strict=True)
    ]
    return *parts[0], parts[1:]


def _header_lines(preamble: str) -> Iterator[tuple[str, str]]:
    for line in filter(str.strip, _BULLET.sub("", preamble).split("\n")):
        key, colon, value = line.partition(":")
        if not colon:
            raise MastheadError(f"{line[:40]!r} is not a 'Key: value' line. Join it to the one above, or move it down.")
        yield key, value.strip("*` \t")


def _entries(pairs: Iterable[tuple[str, str]], known: Collection[str], what: str) -> dict[str, str]:
    """The values by their known names, whatever case or emphasis each name was typed in."""
    names = {slug(name): name for name in known}
    entries: dict[str, str] = {}
    for typed, value in pairs:
        if not (name := names.get(slug(typed))):
            raise MastheadError(f"There is no {what} {typed.strip()!r}. {_suggestion(typed, known)}")
        if name in entries:
            raise MastheadError(f"The {what} {name!r} comes twice. Keep one.")
        entries[name] = value
    return entries


def _terms(text: str) -> tuple[str, ...]:
    terms = (" ".join(term.strip(" \t.`\"'“”").split()) for term in re.split("[,;\n]", _BULLET.sub("", text)))
    return tuple(dict.fromkeys(filter(None, terms)))


def _settings(path: Path) -> dict[str, Any]:
    if _LONG_KEY.search(text := _text(path)):
        raise MastheadError("It is nested too deeply. Remove the extra dots from the key.")
    try:
        settings = tomllib.loads(text)
    except RecursionError as error:
        raise MastheadError("It is nested too deeply. Remove the extra brackets.") from error
    except tomllib.TOMLDecodeError as error:
        raise MastheadError(f"This is not valid TOML: {error}. Check the quotes and brackets there.") from error
    _refuse(
        f"There is no key {key!r}: that comes from the folder and its files. Remove it."
        for key in _FROM_THE_FOLDER
        if key in settings
    )
    return settings


def _panel(fields: Mapping[str, Any]) -> Panel:
    try:
        # By way of JSON, where strict validation takes a list for a tuple but not `true` for a number.
        panel = Panel.model_validate_json(json.dumps(fields, default=str), strict=True)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the cause.
        first = min(error.errors(), key=lambda each: each["type"] == "missing")
        raise MastheadError(_explained(first["type"], first["loc"], first["msg"])) from error
    columns = [Column(key=column.key, title=column.title, member=slug(column.member)) for column in panel.columns]
    sections = [
        SectionSetting(
            title=section.title,
            key=section.key or slug(section.title).replace("-", "_"),
            style=section.style,
            most=section.most,
            about=section.about,
            member=section.member and slug(section.member),
        )
        for section in panel.sections
    ]
    rules = panel.rules.for_an_issue_of(panel.most_pieces) if sections else panel.rules
    return Panel.model_validate(dict(panel) | {"columns": columns, "sections": sections, "rules": rules})


def _explained(kind: str, place: Sequence[int | str], message: str) -> str:
    names = [part for part in place if isinstance(part, str) and part != "[key]"]
    key = ".".join(names) + "".join(f" (entry {part + 1})" for part in place if isinstance(part, int))
    if kind == "extra_forbidden" or "[key]" in place:
        table = names[-2] if len(names) > 1 else ""
        # In TOML a key belongs to the last heading above it, which is easily missed.
        if table and names[-1] in _KEYS[""]:
            return f"There is no key {key}. Move {names[-1]} above the first [heading]."
        return f"There is no key {key}. {_suggestion(names[-1], _KEYS[table])}"
    if kind == "missing":
        return f"The key {key} is missing. Add it."
    return f"{key} {message.removeprefix('Input ').replace('an object', 'a table')}."


def _voice(folder: Path) -> list[str]:
    paths = voice_samples(folder)
    if len(paths) > VOICE_SAMPLES:
        raise MastheadError(f"{folder / VOICE} has {len(paths)} samples. Keep the best {VOICE_SAMPLES}.")
    return [sample for sample in map(_voice_text, paths) if sample]


def _voice_text(path: Path) -> str:
    with _naming(path):
        if len(text := _text(path).strip()) > VOICE_CHARACTERS:
            raise MastheadError(f"A voice sample has at most {VOICE_CHARACTERS:,} characters. Keep its best part.")
    return text


def _persona_files(folder: Path) -> list[Path]:
    return _files(folder, (".md", ".markdown"))


def _voice_files(folder: Path) -> list[Path]:
    return _files(folder / VOICE, (".md", ".markdown", ".txt")) if (folder / VOICE).is_dir() else []


def _files(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """Notes to people, and the hidden files that editors leave, are no part of a panel."""
    files = (path for path in folder.iterdir() if path.is_file() and path.suffix.casefold() in suffixes)
    kept = (path for path in files if path.stem.casefold() != "readme" and not path.name.startswith((".", "~")))
    return sorted(kept, key=lambda path: slug(path.stem))


def _text(path: Path) -> str:
    if path.stat().st_size > FILE_BYTES:
        raise MastheadError(f"The file is over the limit of {FILE_BYTES:,} bytes. Shorten it.")
    return decoded(path.read_bytes())


def _suggestion(typed: str, known: Collection[str]) -> str:
    names = {name.casefold(): name for name in known}
    close = get_close_matches(typed.strip().casefold(), names, n=1)
    return f"Did you mean {names[close[0]]!r}?" if close else f"Use one of: {', '.join(known)}."


def _refuse(faults: Iterable[str]) -> None:
    for fault in faults:
        raise MastheadError(fault)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except MastheadError as error:
        raise MastheadError(f"{path}: {error}") from error
