"""A "may", a "roughly" or an "in some cases" that was dropped or added."""

import re
from collections.abc import Iterator, Sequence

from masthead.domain.evidence.cues import added, dropped, read
from masthead.domain.evidence.words import terms

_BEFORE_A_NUMBER = r"(?= (?:\d|half|a (?:third|quarter|dozen|hundred|thousand|million)|two|three|four|five|six|ten))"
_DOUBTS = (
    r"(?<!\bin )(?<!\d )may(?! \d)|might|could(?! not)|perhaps|maybe|possibly|probably|(?:un)?likely|potentially"
    r"|apparently|arguably|presumably|reportedly|allegedly|supposedly|seemingly|seem(?:s|ed)?|appear(?:s|ed)? to"
    r"|(?:expected|projected|thought|believed|rumou?red|said) to|(?:plans?|hopes?|aims?|intends?|tend(?:s|ed)?) to"
    r"|estimated|sometimes|occasionally|usually|typically|in some cases|roughly|approximately|nearly|almost"
    rf"|(?:up to|as (?:much|many) as|about|around){_BEFORE_A_NUMBER}"
)
# A fair summary often loses these, so they count only where the words round them are copied.
_SOFTENS = (
    r"can(?! not)|should|would|often|generally|mostly|largely|partly|partially|somewhat|relatively|frequently|mainly"
    r"|some|many|most|several|possible|potential|alleged|suggest(?:s|ed)?|think|believes?|expects?|estimates?|if"
    rf"|on average|so far|at least|at most|(?:over|under|(?:more|less|fewer) than|close to){_BEFORE_A_NUMBER}"
)
_DOUBT = re.compile(rf"\b(?:{_DOUBTS})\b")
_HEDGE = re.compile(rf"\b(?:{_DOUBTS}|{_SOFTENS})\b")


def hedge_changes(text: str, passages: Sequence[str]) -> Iterator[str]:
    claim, sources = read(text, _HEDGE), [read(passage, _HEDGE) for passage in passages]
    doubting = {cue.word for passage in passages for cue in read(passage, _DOUBT).cues}
    for cue in dropped(claim, sources):
        if _kept_as_a_noun(cue.word, text):
            continue
        if claim.repeats(cue) or (cue.word in doubting and claim.restates(cue)):
            yield f'the source hedges with "{cue.word}", and the sentence does not'
    for cue in added(claim, sources):
        if _DOUBT.fullmatch(cue.word) and any(source.repeats(cue) for source in sources):
            yield f'the sentence hedges with "{cue.word}", and the source does not'


def _kept_as_a_noun(hedge: str, text: str) -> bool:
    """As with "its estimate" for "it estimated", or "its plan" for "it plans to"."""
    return len(own := terms(hedge)) == 1 and own[0] in terms(text)
