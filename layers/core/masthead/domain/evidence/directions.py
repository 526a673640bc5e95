"""A word swapped for its opposite: rose for fell, before for after, praise for blame."""

from collections.abc import Iterator, Sequence
from functools import cache

from masthead.domain.evidence.cues import Cue
from masthead.domain.evidence.words import FUNCTION_WORDS, clauses, stem

_POOR = """
    bad worse worst poor weak mediocre inferior terrible awful useless ineffective inefficient unreliable inadequate
    insufficient outdated obsolete flawed faulty broken wrong incorrect inaccurate false mislead misinform
    falsely wrongly poorly badly
    unhappy dissatisfied disappointed unsuccessful harmful negative negligible worsen hinder harm hurt damage waste
"""
# Each line is one scale: the words for one end, then those for the other.
_OPPOSITES = f"""
    rise rose risen increase grow grew grown growth gain climb jump soar surge raise boost up high more expand
    double triple hike maximize maximum most above over exceed
    / fall fell fallen decrease decline drop shrink shrank shrunk cut reduce reduction low down less fewer plunge
    slump dip halve slash minimize minimum least below under lose lost loss;
    good better best great strong excellent superior effective efficient reliable advanced correct accurate true
    right happy satisfied pleased successful helpful positive improve enhance help benefit save significant
    / {_POOR};
    before earlier early prior ahead ago previous / after later late following behind next;
    first / last final;
    start begin began begun open launch resume continue / stop end finish close shut halt cancel discontinue pause;
    win won succeed success pass victory profit / lose lost fail failure defeat loss;
    accept approve agree support endorse praise welcome allow permit favor favour confirm admit eager keen
    / reject refuse decline disagree oppose against criticize criticise condemn ban block forbid deny reluctant;
    buy bought purchase acquire / sell sold;
    hire recruit join / fire dismiss layoff quit leave left resign;
    add include enable / remove exclude omit disable;
    fast quick quickly rapid rapidly accelerate speed / slow slowly delay;
    cheap affordable inexpensive free discount / expensive costly pricey paid surcharge;
    easy easier simple simplify straightforward seamless / hard difficult complex complicate cumbersome;
    big large huge major massive vast wide broad majority / small tiny minor slight narrow minority;
    long / short brief;
    new newest latest modern young / old oldest legacy traditional;
    all every always many often frequent common / few rare rarely seldom;
    public / private secret;
    safe secure / dangerous risky vulnerable;
    required mandatory compulsory / optional voluntary;
    permanent / temporary;
    automatic automatically automated / manual manually;
    internal inside inbound import domestic / external outside outbound export foreign;
    love like enjoy trust / hate dislike distrust;
    guilty convict / innocent acquit;
    alive survive / dead die died;
    same similar / different;
    north northern / south southern;
    east eastern / west western
"""


def direction_changes(text: str, passages: Sequence[str]) -> Iterator[str]:
    said = list(_turning_words(text))
    cited = [cue for passage in passages for cue in _turning_words(passage)]
    for cue in said:
        if other := _opposite(cue, said, cited):
            yield f'the sentence has "{cue.word}" where the source has "{other.word}"'
    poor = set(map(_root, _POOR.split()))
    if poor.isdisjoint(_root(cue.word) for cue in cited):
        yield from (f'the source does not say "{cue.word}"' for cue in said if _root(cue.word) in poor)


def _opposite(cue: Cue, said: Sequence[Cue], cited: Sequence[Cue]) -> Cue | None:
    """The source's word from the other end of a scale, if this one has taken its place."""
    ends = _ends()[_root(cue.word)]
    other_ends = {(scale, not end) for scale, end in ends}
    alike = [other for other in cited if ends & _ends()[_root(other.word)]]
    opposed = [other for other in cited if other_ends & _ends()[_root(other.word)]]
    if any(_in_one_place(cue, other) for other in alike):
        return None
    if exact := next((other for other in opposed if _in_one_place(cue, other)), None):
        return exact
    if any(cue.near & other.near or _root(other.word) == _root(cue.word) for other in alike):
        return None
    kept = {_root(each.word) for each in said}
    return next((other for other in opposed if _root(other.word) not in kept and _about_the_same(cue, other)), None)


def _in_one_place(cue: Cue, other: Cue) -> bool:
    return bool(cue.place) and (cue.before[-2:], cue.after[:2]) == (other.before[-2:], other.after[:2])


def _about_the_same(cue: Cue, other: Cue) -> bool:
    if FUNCTION_WORDS.isdisjoint({cue.word, other.word}):
        return bool(cue.near & other.near)
    return bool(cue.after) and cue.after[:1] == other.after[:1]  # "up", "over" and "after" have many other uses


def _turning_words(text: str) -> Iterator[Cue]:
    for clause in clauses(text):
        stems = ["" if word in FUNCTION_WORDS or _root(word) in _ends() else stem(word) for word in clause]
        for place, word in enumerate(clause):
            if _root(word) in _ends():
                yield Cue(word, tuple(filter(None, stems[:place])), tuple(filter(None, stems[place + 1 :])))


def _root(word: str) -> str:
    """An adverb keeps its ending: "hardly" is not on the scale of "hard", nor "costly" a form of "cost"."""
    return word if word.endswith("ly") else stem(word)


@cache
def _ends() -> dict[str, set[tuple[int, bool]]]:
    """For each stem, the scales that it is on and at which end."""
    ends: dict[str, set[tuple[int, bool]]] = {}
    for scale, line in enumerate(_OPPOSITES.split(";")):
        for end, side in enumerate(line.split("/")):
            for word in side.split():
                ends.setdefault(_root(word), set()).add((scale, bool(end)))
    return ends
