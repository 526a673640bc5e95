"""Whether a sentence can be lifted out of its article and still be understood."""

import re

from masthead.domain.articles.words import word_count

FEWEST_WORDS, MOST_WORDS = 6, 48

_WHOLE = re.compile(r"[^\W_].*[^.\s][.!。！।][”\"’)」]?")
_CARRIES_ON = re.compile(
    r"(?:and|but|so|or|nor|yet|also|plus|then|now|next|still|thus|hence|however|therefore|instead|otherwise|meanwhile"
    r"|besides|moreover|furthermore|additionally|similarly|likewise|conversely|alternatively|consequently|finally"
    r"|what if|as (?:one|an) example"
    r"|lastly|first(?:ly)?,|second(?:ly)?|third(?:ly)?|again|anyway|another|others?|both|neither|either|each of|which"
    r"|that|such|same|yes|no,|well,|ok|okay|sure|oh|because|not|like|especially|maybe|later|afterwards?|worse|even so"
    r"|in (?:addition|other words|contrast|fact|short|turn|particular)|as (?:a result|such|well)|of course|by contrast"
    r"|on (?:the other|the flip|top of)|at the same time|for (?:example|instance)|the (?:first|second|third|last|next"
    r"|other|rest|former|result|reason|answer|idea|goal|only)|from there|(?:after|with|for|given|despite) that)(?!\w)"
)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:this(?! (?:year|quarter|month|week|spring|summer|autumn|fall|winter)\b)|these(?! days)|those(?! who| that)"
    r"|here(?!.*: )|above|below|the (?:following|latter|former|other|same (?:way|thing|goes))|as follows|aforementioned"
    r"|(?:mentioned|said|noted|described|discussed|seen) (?:earlier|before|previously)|as (?:mentioned|you can see)"
    r"|(?:do|did|doing|compare) (?:so|that)|that (?:way|said|case|point)|however|though,|also|therefore)\b"
    r"|\b(?:too|as well|instead|either|though|that|there|again)[.!]$|\b(?:of|for|about|with|to|from|on) that\b"
    r"|\b(?:believe|think|thought|know|knew|if|but|and|because|so|when) that(?:'s| is| was| would)\b"
)
_PRONOUN = re.compile(
    r"\b(?:he|she|him|his|her|they|them|their|its|it(?!(?:'s| is| was) (?:\w+ ){1,2}(?:to|that)\b| turns out))\b"
)
_LEANS = re.compile(
    r"^the (?!most|best|biggest|key|lesson|problem)\w+ (?!of|with|to|that|for)"
    r"|^(?:(?:un)?fortunately|luckily|there's a)\b"
    r"|^(?:each|all|some|most|many|one) (?:of|is|are|was|were)\b|\b(?:all|both) (?:two|three|four|five)\b"
    r"|\b(?:(?<!because )they|them|he|she|(?:the|that|which) ones?|then|such|another|still"
    r"|the (?:change|approach|method|process))\b"
    r"|^(?:\S+ ){0,8}it\b|^(?:after the|at the (?:time|end)|to \w+,? we)\b|\b(?:the next|later)\b"
)
_CLAUSE = re.compile(r"(?:\S+ ){0,5}(?:is|are|was|were|has|have|had|will|can|should|must|do|does|did|we|i|you)\b")
_ANTECEDENT_ROOM = 5  # words; a pronoun any earlier than this must stand for something outside the sentence
_ABOUT_THE_PAGE = re.compile(
    r"\b(?:let's|let me|(?:we|i)(?:'ll| will|'m going to|'re going to) (?:\w+ )?(?:cover|look|show"
    r"|explore|discuss|walk|dive|share|explain|go (?:over|through)|talk)|you(?:'ll| will) (?:learn|find|see)"
    r"|want(?:ed)? to (?:share|show|talk|discuss|explain|cover)(?!.*\d)"
    r"|read (?:on|more|our|my|the)|learn more|find out more|check (?:it )?out|click|feel free|let (?:us|me) know"
    r"|stay tuned|thanks? (?:you|for|to)|follow (?:us|me)|join (?:us|our)|please|see (?:the|our|also)|refer to"
    r"|for more (?:info|detail)\w*|originally (?:published|appeared)|appeared first|first (?:published|appeared)"
    r"|all rights reserved|privacy policy|(?:photo|image) (?:by|credit)|screenshot|blog post|(?:previous|last|next"
    r"|earlier) (?:post|article|section|chapter|part)|you(?:'ve| have)? probably|(?:we're|i'm) about to|i hope"
    r"|(?:we|i)'d love)\b|^(?:note|update|edit|disclaimer|disclosure|source|tip|example|step \d+|figure \d+|p\.s)\b\W"
)
_NOT_PROSE = re.compile(
    r"https?:|www\.|[`{}<>|=_*#@\\\[\]→←•✓]|\w\(\)|::|\s--?[a-z]|\s/\w|[\u2600-\u27bf\U0001f000-\U0001faff]|\.\.\.|…"
    r"|\. [a-z]+\.$"
)
_ANNOUNCES_A_LIST = re.compile(
    r"\b(?:a few|a couple of|a number of|several|some|two|three|four|five|six|seven|\d) (?:\w+ ){0,2}"
    r"(?:ways|things|reasons|steps|tips|lessons|types|kinds|options|examples|parts|categories|questions|points|areas)\b"
)


def stands_alone(sentence: str) -> bool:
    """A whole statement in prose, about the subject and not the page, that leans on no other sentence."""
    text = sentence.casefold().replace("’", "'")
    return (
        FEWEST_WORDS <= word_count(text) <= MOST_WORDS
        and _is_whole(sentence)
        and not _CARRIES_ON.match(text)
        and not _POINTS_ELSEWHERE.search(text)
        and not _has_loose_pronoun(text)
        and not is_furniture(sentence)
        and not (_ANNOUNCES_A_LIST.search(text) and ":" not in text)
    )


def may_lean(sentence: str) -> bool:
    """It reads by itself, but probably speaks of something that an earlier sentence brought in."""
    return bool(_LEANS.search(sentence.casefold().replace("’", "'")))


def has_plain_verb(sentence: str) -> bool:
    """It opens as a clause does. Without a grammar only the commonest verbs can be known."""
    return bool(_CLAUSE.match(sentence.casefold()))


def is_furniture(sentence: str) -> bool:
    """Code, links, signposts and calls to action."""
    return bool(_NOT_PROSE.search(sentence) or _ABOUT_THE_PAGE.search(sentence.casefold().replace("’", "'")))


def _is_whole(sentence: str) -> bool:
    paired = all(sentence.count(left) == sentence.count(right) for left, right in ("()", "“”"))
    opens = not sentence.partition(" ")[0].islower()
    return bool(_WHOLE.fullmatch(sentence)) and opens and paired and sentence.count('"') % 2 == 0


def _has_loose_pronoun(text: str) -> bool:
    pronoun = _PRONOUN.search(text)
    return pronoun is not None and len(text[: pronoun.start()].split()) < _ANTECEDENT_ROOM
