"""Names of people, companies, products and places, found by their capital letters."""

import re
from collections.abc import Container

from masthead.domain.grounding.words import FUNCTION_WORDS, listed, plain, stem

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+(?:'[^\W_]+)*")
_OPENS = re.compile(r"""(?:^|[.!?:;|—"(\[]|\s'|\s-)[\W\d]*$""")
_SPEAKS = re.compile(r"'s\b| (?:says|said|reports|reported|claims|claimed|announced|raised|launched|acquired)\b")

TRADE_TERMS = listed("""
    abm acv ae ai api arpu arr b2b b2c bdr bi cac ceo cfo cio ciso cli cmo coo cpc cpl cpo cpq crm cro cs csat csm
    csv cta cto ctr cx devops diy dr erp eta faq fomo fyi genai grr gtm hr html icp ide ipo it json kpi llm ltv mcp
    meddic meddpicc ml mql mrr mvp nps nrr ok okr ote p pdf plg pm pmf poc ppc pql pr q qa qbr r rag revops rfp roas
    roi saas sdk sdr sem seo sku sla smb sme sms sql sso tam tco tl tv ui url usd eur gbp ux vc vp yoy aeo geo
""")
CALENDAR = listed("""
    monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december q1 q2 q3 q4 h1 h2
""")
ROLES = listed("""
    series seed sales marketing finance legal product engineering ops operations success support revenue growth
    chief officer head director manager president vice founder board procurement security customer account
    executive enterprise leader strong pick recommend conditional skip mr mrs ms
""")


def names(text: str) -> list[str]:
    """Each capitalised word that is not just opening a sentence."""
    text = plain(text)
    found = []
    for token in _TOKEN.finditer(text):
        word = token[0].split("'")[0] if token[0][1:2] != "'" or token[0][0] == "I" else token[0].removesuffix("'s")
        if word.islower() or word[0].isdigit() or len(word) < 2 or not any(map(str.isupper, word)):
            continue
        if word.lower() in FUNCTION_WORDS and word != "US":
            continue
        opening = word[1:].islower() and _OPENS.search(text[max(0, token.start() - 12) : token.start()])
        if not opening or (_SPEAKS.match(text, token.start() + len(word)) and not word.endswith(("s", "body", "one"))):
            found.append(word)
    return list(dict.fromkeys(found))


def key(name: str) -> str:
    """What a name is looked up by: "U.K." is "uk", and "APIs" is "api"."""
    return (name[:-1] if name[-1] == "s" and name[:-1].isupper() else name).lower().replace(".", "")


def is_known(name: str, vocabulary: Container[str]) -> bool:
    return key(name) in TRADE_TERMS or key(name) in vocabulary or stem(key(name)) in vocabulary


def is_everyday(name: str) -> bool:
    """A capitalised word that advice can use without a source."""
    return bool({key(name), key(name).removesuffix("s")} & (CALENDAR | ROLES))
