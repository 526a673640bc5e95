"""What makes a set of members a panel that can sit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from masthead.domain.llm.choice import is_model_name
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK
from masthead.domain.values import fingerprint

SETTINGS = "panel.toml"
FEWEST_MEMBERS, MOST_MEMBERS = 2, 12
SLUG_LENGTH = 40  # a panel's id goes into an execution's name, which has room for 80 characters
PANEL_BYTES = 120_000  # a run keeps its whole panel in one stored item, beside its memory
ALIKE = 0.6  # the share of the shorter prior's longer words that the other has too


def slug(name: str) -> str:
    """Lower-case ASCII letters, digits and hyphens. A name that loses more than accents gets a digest too."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    kept = "-".join(re.findall("[a-z0-9]+", plain))
    if 0 < len(kept) <= SLUG_LENGTH and all(c.isascii() for c in plain if c.isalnum()):
        return kept
    return f"{kept[: SLUG_LENGTH - 7].rstrip('-')}-{fingerprint(plain, length=6)}".lstrip("-")


def seating_faults(personas: Sequence[Member]) -> Iterator[str]:
    """What is wrong with the folder's personas, the Reviewer among them, taken together."""
    members = [persona for persona in personas if persona.role != "reviewer"]
    if len(members) == len(personas):
        yield "The panel has no reviewer. Add a persona file with 'Role: reviewer'."
    for role in ("reviewer", "moderator", "contrarian"):
        if len(holders := [persona for persona in personas if persona.role == role]) > 1:
            yield f"{_files(holders)} each have 'Role: {role}'. A panel has only one {role}."
    if not FEWEST_MEMBERS <= len(members) <= MOST_MEMBERS:
        yield (
            f"A panel has {FEWEST_MEMBERS} to {MOST_MEMBERS} members besides its reviewer, and this one has "
            f"{len(members)}. Each .md file is one persona."
        )
    if all(member.role == "moderator" for member in members):
        yield "Nobody on the panel gives verdicts. Add a persona file with 'Role: scorer'."
    for name in _repeated(persona.id for persona in personas):
        yield f"Two persona files' names both come to {name!r}. Rename one."
    for name in _repeated(persona.name for persona in personas):
        yield f"{_files(p for p in personas if p.name.casefold() == name)} have the same title. Rename one."


def setting_faults(panel: Panel) -> Iterator[str]:
    """What is wrong with settings that are each of the right type."""
    for key in ("name", "audience", "question"):
        if not getattr(panel, key).strip():
            yield f"{key} is empty. Fill it in."
    if panel.makes_issues and not panel.pillars:
        yield "A newsletter needs pillars, the subjects that it covers. Add a [[pillars]] table with a name and terms."
    if not all(pillar.name.strip() for pillar in panel.pillars):
        yield "pillars.name is empty. Name each pillar."
    for name in _repeated(pillar.name for pillar in panel.pillars):
        yield f"pillars has {name!r} twice. Merge or rename them."
    yield from _column_faults(panel)
    yield from _section_faults(panel)
    for job, setting in panel.models.items():
        if setting.model is not None and not is_model_name(setting.model):
            yield f"models.{job}.model: {not_a_model(setting.model)}"


def size_faults(panel: Panel) -> Iterator[str]:
    if (size := len(panel.model_dump_json().encode())) > PANEL_BYTES:
        yield f"The panel's files come to {size:,} bytes and the limit is {PANEL_BYTES:,}. Shorten the longest."


def not_a_model(name: str) -> str:
    return f"{name!r} is not a model's name. Use one that starts with claude-, or openai:NAME."


def cautions(panel: Panel) -> Iterator[str]:
    """Mistakes that would not stop a run, but would waste it."""
    for one, other in combinations(panel.members, 2):
        if _alike(one.prior, other.prior):
            yield (
                f"{_files((one, other))} have priors that read nearly alike, so they will seldom disagree. "
                "Give one a belief that the other would dispute."
            )
    for pillar in panel.pillars:
        if not pillar.terms:
            yield f"{SETTINGS}: The pillar {pillar.name!r} has no terms, so the extractive model has only its name."


def _column_faults(panel: Panel) -> Iterator[str]:
    members = [member.id for member in panel.members]
    for column in panel.columns:
        if column.member not in members:
            yield f"columns.member is {column.member!r}, who is not a member. Use one of: {', '.join(members)}."
        if not re.fullmatch("[a-z][a-z0-9_]*", column.key) or column.key in (DEEP_DIVE, READING_STACK):
            yield (
                f"columns.key cannot be {column.key!r}. "
                f"Use lower-case letters, digits and _, and neither {DEEP_DIVE} nor {READING_STACK}."
            )
        if not column.title.strip():
            yield f"columns.title is empty for {column.key!r}. Fill it in."
    for key in _repeated(column.key for column in panel.columns):
        yield f"columns has the key {key!r} twice. Rename one."


def _section_faults(panel: Panel) -> Iterator[str]:
    members = [member.id for member in panel.judges]
    if panel.sections and panel.columns:
        yield 'There are both [[sections]] and [[columns]]. Make each column a section with style = "column".'
    if panel.makes_issues and not panel.most_pieces:
        yield "The issue has no room for a story outside its columns. Give it a section of links or of deep dives."
    for section in panel.sections:
        if not section.title.strip():
            yield "sections.title is empty. Name each section."
        if section.member and section.member not in members:
            yield f"sections.member is {section.member!r}, who gives no verdicts. Use one of: {', '.join(members)}."
    for key in _repeated(section.key for section in panel.sections):
        yield f"Two sections are both called {key!r}. Rename one."


def _alike(first: str, second: str) -> bool:
    one, other = ({word[:6] for word in re.findall(r"\w{4,}", text.casefold())} for text in (first, second))
    return first == second or len(one & other) / max(1, min(len(one), len(other))) >= ALIKE


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, times in Counter(name.casefold() for name in names).items() if times > 1]


def _files(personas: Iterable[Member]) -> str:
    return " and ".join(f"{persona.id}.md" for persona in personas)
