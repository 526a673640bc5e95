"""Block Kit within Slack's limits. Whatever comes from a feed, a curator or a model passes through `text` or `link`."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from masthead.ports.chat import Block, Message
from masthead.render.text import one_line, web_address

SECTION_LIMIT = 3_000  # characters, after escaping
ADDRESS_LIMIT = 1_000  # so that a line with a link fits a section
MESSAGE_LIMIT = 12_000  # bytes of blocks. Slack documents no total, but refuses one of about 13,000
LIST_LIMIT = 12  # lines

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Slack has no escape for its formatting marks, so they become characters that look the same.
_LOOK_ALIKES = {"*": "∗", "`": "ˋ", "~": "∼", "_": "ˍ"}
_MARKS = re.compile(r"[*`~]|(?<![^\W_])_|_(?![^\W_])")  # an underscore inside a word formats nothing
_CUT_ESCAPE = re.compile(r"&[a-z]*$")


def text(words: str, limit: int = 500) -> str:
    """One line that mentions no one and formats nothing."""
    enough = one_line(words)[: limit + 1]
    safe = _MARKS.sub(lambda mark: _LOOK_ALIKES[mark[0]], enough).translate(_ESCAPES)
    if _length(safe) <= limit:
        return safe
    cut = safe.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore")
    return _CUT_ESCAPE.sub("", cut).rstrip() + "…"


def told(words: str) -> str:
    """One of Masthead's own lines, such as an error, whose `commands` keep their look."""
    parts = text(words, 1_200).split(_LOOK_ALIKES["`"])
    return ("`" if len(parts) % 2 else "'").join(parts)


def link(url: str, label: str) -> str:
    address, label = web_address(url).translate(_ESCAPES), text(label, 300) or "Untitled"
    return f"<{address}|{label}>" if 0 < len(address) <= ADDRESS_LIMIT else label


def sections(*lines: str) -> Iterator[Block]:
    """As few as will hold the lines. Empty lines are left out."""
    held = ""
    for line in filter(None, "\n".join(lines).split("\n")):
        if held and _length(held + line) >= SECTION_LIMIT:
            yield {"type": "section", "text": _marked_up(held)}
            held = ""
        held = f"{held}\n{line}" if held else line
    if held:
        yield {"type": "section", "text": _marked_up(held)}


@dataclass
class Listing:
    """Lines under a heading, as many as there is room for. With no lines, it shows nothing."""

    heading: str
    lines: Sequence[str]
    most: int = LIST_LIMIT

    @property
    def shown(self) -> Sequence[str]:
        return self.lines[: self.most]

    def blocks(self) -> list[Block]:
        more = f"and {len(self.lines) - self.most:,} more" if len(self.lines) > self.most else ""
        return list(sections(f"*{self.heading}*", *(f"• {line}" for line in self.shown), more)) if self.lines else []


def message(notification: str, *parts: Block | Listing) -> Message:
    """While it is too long for Slack, its longest listing gives up a line."""
    listings = [part for part in parts if isinstance(part, Listing)]
    while True:
        blocks = tuple(block for part in parts for block in (part.blocks() if isinstance(part, Listing) else [part]))
        longest = max(listings, key=lambda listing: len("".join(listing.shown).encode()), default=None)
        if len(json.dumps(blocks, ensure_ascii=False).encode()) <= MESSAGE_LIMIT or not (longest and longest.shown):
            return Message(notification, blocks)
        longest.most = len(longest.shown) - 1


def small_print(*parts: str) -> Iterator[Block]:
    if line := " · ".join(filter(None, parts)):
        yield {"type": "context", "elements": [_marked_up(line)]}


def button(label: str, action: str, value: str, style: str) -> Block:
    caption = {"type": "plain_text", "text": label}
    return {"type": "button", "text": caption, "action_id": action, "value": value, "style": style}


def notice(words: str) -> Message:
    return Message(told(words), tuple(sections(told(words))))


def _length(line: str) -> int:
    """An emoji may count as two characters, so it does here."""
    return len(line.encode("utf-16-le")) // 2


def _marked_up(line: str) -> Block:
    return {"type": "mrkdwn", "text": line, "verbatim": True}  # verbatim: a bare @channel stays text
