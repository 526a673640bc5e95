"""Names of people, companies, products and places, found by their capital letters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from masthead.domain.evidence.lexicon import is_listed, is_ordinary
from masthead.domain.evidence.words import FUNCTION_WORDS, listed, plain, stem, words

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|(?:[OD]')?[^\W_]+")
_OPENS = re.compile(r"""(?:^|[.!?:;|—"(\[]|(?:^|\s)'|\s-)[\W\d]*$""")
_SPEAKS = re.compile(r" (?:says|said|claimed|announced|raised|launched|acquired|reported|hired|charges|sells)\b")
_ACTS = re.compile(r"'s\b| (?:has|had|is|was|grew|cut|built|made|sold|won|lost|found|saw|did|does|[a-z]+[^e]ed)\b")
_RUN = re.compile(r"\b[A-Z][\w.]*(?: (?:(?:of|and|for|the) )?[A-Z][\w.]*)+")
_ISO_DATE = re.compile(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d")
_QUARTERS = ("first", "second", "third", "fourth")
_QUARTER = re.compile(rf"\b({'|'.join(_QUARTERS)})[ -]quarter", re.IGNORECASE | re.ASCII)
_PEOPLE = re.compile(r"(?<=....)(?:ians?|ans?|ese|ish|ia|[aeiy])$")  # Ukraine and Ukrainian, China and Chinese
_MONTHS = "january february march april may june july august september october november december"
_ALIASES = (
    *({month, month[:3]} for month in _MONTHS.split()),
    {"september", "sept"},
    {"us", "usa", "america", "american", "americans"},
    {"uk", "britain", "british"},
    {"eu", "europe", "european"},
    {"france", "french"},
    {"spain", "spanish"},
    {"netherlands", "dutch"},
)
# Words with a capital that stand for nobody in particular.
_GENERIC = listed(f"""
    abm acv ae aeo ai api arpu arr asap b2b b2c bant bdr bi cac ceo cfo cio ciso cli cmo cms coo cpc cpl cpo cpq crm
    cro cs csat csm csv cta cto ctr cx dau devops diy dm dr erp eta faq fomo fte fyi genai geo grr gtm hr html ic icp
    ide ipo json kpi llm ltv martech mau mcp meddic meddpicc ml mql mrr mvp nda nps nrr ok okr ote pdf plg pm pmf poc
    pov ppc pql pr qa qbr rag revops rfp roas roi saas sdk sdr se sem seo sku sla smb sme sms sql sso tam tco tl tv
    ui url ux vc vp yoy qoq mom etl cdp dx ci cd oss pii ugc
    monday tuesday wednesday thursday friday saturday sunday {_MONTHS} q1 q2 q3 q4 h1 h2
    series seed sales marketing finance legal product engineering ops operations success support revenue growth
    chief officer head director manager president vice founder board procurement security customer account
    executive enterprise leader strong pick recommend conditional skip
""")
_UNREMARKABLE = listed("mr mrs ms dr inc ltd usd eur gbp kb mb gb tb")


@dataclass(frozen=True)
class Name:
    text: str
    opens: bool  # it opens a sentence, where any word has a capital
    sure: bool

    @property
    def key(self) -> str:
        return self.text.lower().replace(".", "")

    @property
    def generic(self) -> bool:
        return not _GENERIC.isdisjoint(_numbers(self.key))


@dataclass(frozen=True)
class Vocabulary:
    """The names that a text can vouch for."""

    capitalised: frozenset[str]
    stems: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "Vocabulary":
        text = plain(text)
        keys = {token.lower().replace(".", "") for token in _TOKEN.findall(text) if not token.islower()}
        keys |= {_MONTHS.split()[int(month) - 1] for month in _ISO_DATE.findall(text)}
        keys |= {initials for run in _RUN.findall(text) for initials in _initials(run)}
        keys |= {f"q{_QUARTERS.index(place.lower()) + 1}" for place in _QUARTER.findall(text)}
        keys |= {alias for group in _ALIASES if group & keys for alias in group}
        keys |= {_PEOPLE.sub("~", key) for key in keys} | {f"{key}~" for key in keys if len(key) > 3}
        return cls(frozenset(keys), frozenset(map(stem, words(text))))

    def has_name(self, name: Name) -> bool:
        return not self.capitalised.isdisjoint({*_numbers(name.key), _PEOPLE.sub("~", name.key)})

    def has_word(self, name: Name) -> bool:
        """In any letter case: "a slack week" has the word of "Slack", though not the name."""
        return self.has_name(name) or stem(name.key) in self.stems


def names(text: str) -> list[Name]:
    """Each word that is, or may be, a name or a part of one."""
    text = plain(text)
    found = []
    for token in _TOKEN.finditer(text):
        word = token[0]
        if len(word) < 2 or word[0].isdigit() or word == word.lower() or word.lower() in _UNREMARKABLE:
            continue
        if word != "US" and (word.lower() in FUNCTION_WORDS or text.startswith("'t", token.end())):
            continue
        if not word[1:].islower() or not _OPENS.search(text[max(0, token.start() - 12) : token.start()]):
            found.append(Name(word, opens=False, sure=True))
        elif name := _opening_name(word, text[token.end() : token.end() + 24]):
            found.append(name)
    return list(dict.fromkeys(found))


def full_names(text: str) -> list[list[str]]:
    """Names of several words, each as its words."""
    runs = ([word for word in words(run) if word not in FUNCTION_WORDS] for run in _RUN.findall(plain(text)))
    return [run for run in runs if len(run) > 1]


def abbreviates(name: Name, text: str) -> bool:
    """Whether the text spells out a trade's acronym: "AI" for "artificial intelligence"."""
    initials = "".join(word[0] for word in words(text) if word not in FUNCTION_WORDS)
    return name.generic and name.text.removesuffix("s").lower() in initials


def _opening_name(word: str, rest: str) -> Name | None:
    if _SPEAKS.match(rest) and not word.endswith(("s", "body", "one")) and word != "People":
        return Name(word, opens=True, sure=not is_listed(word))
    if is_ordinary(word):
        return None
    return Name(word, opens=True, sure=bool(_ACTS.match(rest)))


def _numbers(key: str) -> set[str]:
    return {key, key + "s", key.removesuffix("s")}


def _initials(run: str) -> Iterator[str]:
    letters = "".join(word[0] for word in run.split() if word[0].isupper()).lower()
    return (letters[start:end] for start in range(min(len(letters), 8)) for end in range(start + 2, start + 6))
