"""Splitting text into sentences. A doubtful stop is left alone: a long citation is better than half of one."""

import re
import textwrap
from collections.abc import Iterator

SENTENCE_LIMIT = 1_200  # characters; a longer run with no stop in it is cited in pieces

_CLOSERS = "\"'”’»)\\]」』）"
_OPENERS = "\"'“‘„«([¿¡"
_STOP = re.compile(
    rf"(?<![.!?…।؟])(?P<mark>[.!?…।؟]+)[{_CLOSERS}]*(?:\[\d{{1,3}}\])*(?= )|[。！？]+[{_CLOSERS}]*",
)
_LEADS_ON = re.compile(r"mrs?|ms|dr|prof|st|mt|sen|rep|gov|gen|lt|col|capt|rev|vs?|cf|e\.g|i\.e|eg|ie|viz|incl|esp")
_BEFORE_NUMBER = re.compile(
    r"nos?|fig|vol|pp?|ch|sec|art|approx|ca|est|avg|max|min|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec"
)
_MAY_END = re.compile(r"inc|ltd|co|corp|bros|jr|sr|etc|al|dept|ph\.d|(?:[^\W\d]\.)*[^\W\d]")
_OPENS_A_SENTENCE = re.compile(
    r"(?:The|This|That|These|Those|There|Then|They|Their|It|Its|We|Our|You|Your|He|She|His|Her|I|An?|And|But|So|If|In"
    r"|On|At|As|For|When|What|Why|How|However|Now|Yet|Most|Some|Each|After|Here)\b(?!\.)"
)
_REACH = 24  # characters either side of a stop that decide whether it ends a sentence


def split_sentences(text: str) -> list[str]:
    """Each sentence is a piece of the text, word for word, with its white space collapsed."""
    text = " ".join(text.split())
    return [piece for sentence in _sentences(text) for piece in within_limit(sentence)]


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(text):
        before = text[max(start, stop.start() - _REACH) : stop.start()].strip()
        if not stop["mark"] or _ends(before, stop["mark"], text[stop.end() : stop.end() + _REACH]):
            yield text[start : stop.end()].strip()
            start = stop.end()
    yield text[start:].strip()


def _ends(before: str, mark: str, after: str) -> bool:
    word = before.rpartition(" ")[2].lstrip(_OPENERS)
    following = after.lstrip(" " + _OPENERS)
    next_word = following.partition(" ")[0]
    if not before or not following or following[0] in ".,;:—–":
        return False
    if following[0].islower() and next_word.islower():  # "iPhone" may open a sentence
        return False
    if mark != ".":
        return True
    if before.isdigit() and len(before) < 3:  # a list's own number
        return False
    if _LEADS_ON.fullmatch(word.lower()) and not word[1:].isupper():
        return False
    if _BEFORE_NUMBER.fullmatch(word.lower()):
        return following[0].isalpha()
    return not _MAY_END.fullmatch(word.lower()) or bool(_OPENS_A_SENTENCE.match(following))


def within_limit(sentence: str) -> list[str]:
    """A sentence in as few pieces as the limit allows."""
    if len(sentence) <= SENTENCE_LIMIT:
        return [sentence] if sentence else []
    return textwrap.wrap(sentence, SENTENCE_LIMIT, break_on_hyphens=False)
