"""Words as the checks compare them: without typography, letter case or endings."""

import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

_TYPOGRAPHY = str.maketrans("‘’ʼ“”„«»「」‐‑–−×", '\'\'\'"""""""----x', "\u00ad\u200b\ufeff*`")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:'[^\W_]+)*")
_CLAUSE_END = re.compile(r"[,;:.!?](?=\s|$)|[()—|]| - |\b(?=(?:but|because|although|whereas|while|which)\b)")

_FUNCTION_WORDS = """
    a about above across after again against all also although am among an and another any anyone anything are
    around as at be because been before being below between both but by can cannot could did do does doing done
    down during each either else even ever every for from had has have having he her here hers him his how however
    i if in into is it its itself just may me might more most much must my neither no nor not of off on once one
    only onto or other our ours out over own per quite rather really same shall she should since so some such than
    that the their theirs them then there these they this those though through to too toward towards under until up
    upon us very via was we were what when where whereas whether which while who whom whose why will with within
    without would yet you your yours
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def plain(text: str) -> str:
    """Straight quotation marks, single spaces, and no accents or emphasis marks."""
    return " ".join(_ACCENT.sub("", unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY))).split())


def words(text: str) -> list[str]:
    """In lower case, with "isn't" as "is not" and "Acme's" as "acme"."""
    found = []
    for word in _WORD.findall(plain(text).lower()):
        if word.endswith("n't") or word == "cannot":
            found += [{"can't": "can", "cannot": "can", "won't": "will"}.get(word, word[:-3]), "not"]
        else:
            found.append(re.sub(r"'(?:s|re|ve|ll|d|m)$", "", word) if "'" in word else word)
    return found


def clauses(text: str) -> list[list[str]]:
    return [found for clause in _CLAUSE_END.split(plain(text)) if (found := words(clause))]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(Stemmer("english").stemWord(word))  # a new one each time, because threads may not share one


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return [stem(word) for word in words(text) if word not in FUNCTION_WORDS]
