"""A newsletter service runs its own templates over an issue. The curator's tags must work there, and no one else's."""

import re
from collections.abc import Callable

from masthead.domain.values import fingerprint

STAND_IN = "mergetag"  # begins the plain word that takes a tag's place while its text is converted

_LOOK_ALIKE = re.compile(r"\{(?=[{%#])|(?<=\})\}|(?<=\*)\||(?<=%%)\{")
_TYPED = re.compile(
    r"""
      \\. | (`+)[^`]+\1  # what is escaped, as an article's text is, or is code, stays text
    | (?P<tag>
        \{\{[^<>{}\n]+\}\} | \{%[^<>{}\n]+%\}  # Buttondown and Kit
      | \*\|[\w:]+\|\*  # Mailchimp
      | %%\{[^<>{}\n]+\}%%  # Ghost
      )
    """,
    re.VERBOSE,
)


def defused(html: str) -> str:
    return _LOOK_ALIKE.sub(lambda found: f"&#{ord(found[0])};", html)


def keeping_tags(markdown: str, to_html: Callable[[str], str]) -> str:
    """Convert Markdown, leaving the tags that were typed in it as they are. `to_html` must defuse all others."""
    salt, tags = fingerprint(markdown), {}

    def stand_in(found: re.Match[str]) -> str:
        if not found["tag"]:
            return found[0]
        word = f"{STAND_IN}{salt}{found.start()}x"
        tags[word] = found["tag"].replace('"', "'")  # it may stand in an attribute
        return word

    html = to_html(_TYPED.sub(stand_in, markdown))
    return re.sub(rf"{STAND_IN}{salt}\d+x", lambda found: tags[found[0]], html)
