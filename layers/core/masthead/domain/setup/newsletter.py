"""What a newcomer says about their newsletter, read as people type it."""

import zoneinfo
from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.errors import MastheadError

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class Newsletter:
    name: str
    audience: str
    pillars: tuple[str, ...]  # none: they are to be drafted
    send_day: str  # as a schedule spells it: FRI
    timezone: str


def one_line(typed: str) -> str:
    if not (line := " ".join(typed.split())) or not line.isprintable():
        raise MastheadError(f"{typed!r} cannot be a newsletter's name or audience. Give a few words.")
    return line


def name_from(folder: str) -> str:
    return one_line(folder.replace("-", " ").replace("_", " ").title())


def pillars(typed: str) -> tuple[str, ...]:
    """Semicolons part them if there are any, so that a pillar's name can hold a comma."""
    names = (" ".join(part.split()) for part in typed.split(";" if ";" in typed else ","))
    if not (distinct := {name.casefold(): name for name in names if name}):
        raise MastheadError("A newsletter needs pillars, the subjects that it covers. Give some, with commas between.")
    return tuple(distinct.values())


def send_day(typed: str) -> str:
    word = typed.strip().casefold().removesuffix(".")
    matches = [day for day in _DAYS if f"{day}s".startswith(word)]
    if len(matches) != 1:
        raise MastheadError(f"{typed!r} is not a day of the week. Give one such as Friday.")
    return matches[0][:3].upper()


def timezone(typed: str) -> str:
    known = {name.casefold(): name for name in zoneinfo.available_timezones() if "/" in name or name == "UTC"}
    if not (name := known.get(typed.strip().replace(" ", "_").casefold())):
        raise MastheadError(f"{typed!r} is not a time zone's name. Give one such as Europe/London or America/New_York.")
    return name


def question(subjects: Sequence[str]) -> str:
    """What the week's thesis must answer."""
    return f"What did this week show about our subjects ({'; '.join(subjects)}), and what should the reader change?"
