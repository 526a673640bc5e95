"""Block Kit within Slack's limits. Whatever comes from a feed, a curator or a model passes through `text` or `link`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from masthead.ports.chat import Block, Message
from masthead.render.text import one_line, web_address

SECTION_LIMIT = 3_000  # characters, after escaping
ADDRESS_LIMIT = 1_000  # so that a line with a link fits a section
LIST_LIMIT = 12  # lines; at worst each fills one of the 50 blocks that a message may have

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
    for line in filter(None, lines):
        if held and _length(held + line) >= SECTION_LIMIT:
            yield {"type": "section", "text": _marked_up(held)}
            held = ""
        held = f"{held}\n{line}" if held else line
    if held:
        yield {"type": "section", "text": _marked_up(held)}


def listing(heading: str, lines: Sequence[str], most: int = LIST_LIMIT) -> Iterable[Block]:
    """Nothing, if there are no lines."""
    more = f"and {len(lines) - most:,} more" if len(lines) > most else ""
    return sections(f"*{heading}*", *(f"• {line}" for line in lines[:most]), more) if lines else ()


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
