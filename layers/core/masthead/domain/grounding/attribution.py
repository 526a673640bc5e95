"""A publisher's claim about itself is printed as its claim."""

import re
from collections.abc import Iterator

from masthead.domain.flags import Flag
from masthead.domain.grounding.quotations import quotations
from masthead.domain.grounding.words import FUNCTION_WORDS, listed, plain, words

_FIRST_PERSON = listed("we our ours")
_MASTHEAD_WORDS = listed("blog news newsletter engineering team inc com io dev co www")
_ATTRIBUTED = re.compile(
    r"\b(?:according to|by (?:its|their|his|her) own|(?:its|their) own|self-reported|says?|said|wrote|writes?|told"
    r"|(?:report|claim|argu|announc|estimat|describ|admit+|not|stat|credit|explain|recount|conced)(?:e?s|ed))\b",
    re.IGNORECASE,
)


def unattributed(text: str, passage: str, publisher: str) -> Iterator[Flag]:
    said = set(words(passage))
    own_name = set(words(publisher)) - _MASTHEAD_WORDS - FUNCTION_WORDS
    about_itself = said & _FIRST_PERSON or (own_name and own_name <= said)
    if about_itself and not _ATTRIBUTED.search(plain(text)) and not quotations(text):
        detail = f"this is what {publisher} says of itself, and the sentence does not say so"
        yield Flag(kind="attribution", detail=detail, rejects=False)
