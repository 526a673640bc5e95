"""A cause, or an event of the kind that makes news, that the sentence states and its source does not."""

import re
from collections.abc import Iterator, Sequence

from masthead.domain.evidence.words import plain

# How a sentence states each one, and anything in a source that might mean the same.
_STATED_AND_MEANT = (
    (
        r"because|caus(?:es|ed)|due to|thanks to|as a result|(?:led|leads) to|result(?:s|ed) in",
        r"caus|because|due|thanks|result|le[ad]+s?\b|so\b|since|as\b|why|reason|therefore|thus|hence|dr[io]v|by \w+ing"
        r"|mean|made|mak|push|forc|help|allow|let|prompt|after|when|if\b|from|to (?:avoid|keep|get)",
    ),
    (r"acquired|merged|takeover|bought out", r"acqui|merg|take ?over|took over|bought|buy|purchas|sold|sale|join"),
    (r"laid off|layoffs?|fired|sacked", r"la(?:id|y\w*) ?off|fir(?:e|ing)|sack|let \w* ?go|redundan|cut|dismiss"),
    (r"sued|lawsuits?", r"su(?:e|ing)|(?:law)?suit|court|legal|litigat"),
    (r"fined|penali[sz]ed", r"fine[sd]|a fine|penal"),
    (r"bankrupt(?:cy)?|insolvent", r"bankrupt|insolven|chapter 11|out of (?:money|cash|business)|bust"),
    (r"hacked|breached|leaked", r"hack|breach|leak|attack|compromis|stole|expos"),
    (r"resigned|stepped down", r"resign|step\w* down|quit|le(?:ft|av)|depart"),
    (r"shut down|discontinued", r"shut|discontinu|clos|end|stop|kill|sunset|retir|deprecat|w[io]u?nd\w* down"),
    (r"banned|outlawed", r"ban|outlaw|prohibit|forbid|block|bar|illegal|not allow"),
    (r"arrested|convicted|jailed", r"arrest|convict|jail|detain|custody|prison|guilty|sentenc"),
    (r"went public", r"public|ipo|list"),
    (r"guarantee[sd]?", r"guarant|promis|ensur|assur|warrant|refund|money.back"),
)
_PATTERNS = [
    (re.compile(rf"\b(?:{stated})\b", re.IGNORECASE), re.compile(rf"\b(?:{stated}|{meant})", re.IGNORECASE))
    for stated, meant in _STATED_AND_MEANT
]


def unsourced_inferences(text: str, passages: Sequence[str]) -> Iterator[str]:
    cited = plain(" ".join(passages))
    for stated, meant in _PATTERNS:
        if (found := stated.search(plain(text))) and not meant.search(cited):
            yield f'the sentence says "{found[0]}", and the cited sentences say nothing of the kind'
