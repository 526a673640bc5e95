"""Words, in scripts with and without spaces between them."""

import re

UNSPACED = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"  # Japanese, Chinese and Thai

_KATAKANA = "\u30a1-\u30fa\u30fc"  # Japanese writes borrowed words in these, and its grammar in hiragana
_HAN = "\u3400-\u9fff"
_PAIRED = rf"[{_HAN}\u0e00-\u0e7f]"
_WORD = re.compile(
    rf"(?=({_PAIRED}{{2}}))|([{_KATAKANA}]+|(?<!{_PAIRED}){_PAIRED}|[^\W_{UNSPACED}]+(?:['’][^\W_{UNSPACED}]+)?)"
)
_COUNTED = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")


def word_count(text: str) -> int:
    """Where no spaces part them, two characters count as one."""
    return len(_COUNTED.findall(text))


def words_in(text: str) -> list[str]:
    """In lower case. Where no spaces part them, each pair of neighbouring characters stands for a word."""
    return [pair or word for pair, word in _WORD.findall(text.casefold())]


def key_words(text: str) -> list[str]:
    """Those long enough to say what a text is about."""
    return [word for word in words_in(text) if len(word) >= (2 if word[0] >= "\u0e00" else 4)]
