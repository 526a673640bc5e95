"""A publisher's claim about its own results or merits is printed as its claim."""

import re
from collections.abc import Iterator

from masthead.domain.evidence.figures import figures
from masthead.domain.evidence.quotations import quotations
from masthead.domain.evidence.words import FUNCTION_WORDS, listed, plain, words

_FIRST_PERSON = listed("we our ours")
_NOT_ITS_NAME = FUNCTION_WORDS | listed("blog news newsletter engineering team inc com io dev co www")
_BOAST = re.compile(
    r"\b(?:best|better|fast(?:er|est)?|cheap(?:er|est)|easi(?:er|est)|largest|biggest|leading|first|only|most|grew"
    r"|grow(?:s|n|ing|th)|profitable|reliable|secure|unique|love[sd]?|cut|(?:improv|increas|reduc|sav)(?:e[sd]?|ing)"
    r"|(?:boost|outperform|beat)(?:s|ed)?)\b",
    re.IGNORECASE,
)
_ATTRIBUTED = re.compile(
    r"\b(?:according to|(?:its|their|his|her) own|self-reported|says?|said|wrote|writes?|told|calls|puts|claim|report"
    r"|(?:report|claim|argu|announc|estimat|describ|admit+|not|stat|credit|explain|recount|conced)(?:e?s|ed))\b",
    re.IGNORECASE,
)


def unattributed(text: str, passage: str, publisher: str) -> Iterator[str]:
    said = set(words(passage))
    own_name = set(words(publisher)) - _NOT_ITS_NAME
    about_itself = said & _FIRST_PERSON or (own_name and own_name <= said)
    self_serving = figures(text) or _BOAST.search(text)
    if about_itself and self_serving and not _ATTRIBUTED.search(plain(text)) and not quotations(text):
        yield f"this is what {publisher} says of itself, and the sentence does not say so"
