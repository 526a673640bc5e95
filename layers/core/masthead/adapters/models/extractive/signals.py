"""Plain signs of what a sentence is doing. They are English, and belong to no subject."""

import re
from enum import Flag, auto


class Cue(Flag):
    FIGURE = auto()  # an amount, a share or a count; not a year or a version
    EVENT = auto()  # somebody did something, or something changed
    FINDING = auto()  # what was learnt, or what it comes to
    REASON = auto()
    ADVICE = auto()
    CAVEAT = auto()  # a limit on what the evidence shows
    PROBLEM = auto()
    HYPE = auto()
    PITCH = auto()  # the publisher is selling
    SELF = auto()  # the publisher names itself, which only the whole document can show
    SUPPOSED = auto()  # an illustration, whose figures are made up


def _any_of(phrases: str) -> str:
    return rf"\b(?:{'|'.join(phrase.strip() for phrase in phrases.split(';'))})\b"


_DEEDS = """(?!need|want|hope|wish|wonder|remember|use|like|love|enjoy|believe|expect|care)\\w{3,}ed; sold; bought;
    built; ran; spent; paid; made; chose; gave; took; lost; won; got; went; grew; cut; set; put; wrote; sent"""
_IMPERATIVES = """ask; start; focus; pick; choose; keep; measure; track; write; give; treat; try; use; set; put; run;
    find; build; talk; consider; aim; define; decide; compare; count; tell; offer; identify; look; prioriti[sz]e;
    invest; spend; agree; send; publish; hold; resist; remember; test; check; list; sort; review; share; show; pay;
    hire; charge; search; judge; trace; create; think; pull; make"""
# Most of those verbs are nouns too ("Search ads rose"), so the next word has to show that this one is a verb.
_OBJECTS = _any_of(
    """an?; the; your\\w*; you; each; every\\w*; one; all; some\\w*; any\\w*; what; who; why; how; whether; which;
    where; with; on; by; for; to; in; out; down; about; that; it; them; people; last"""
)
_PATTERNS = {
    Cue.FIGURE: r"[$€£¥]\s?\d|\d\s?(?:%|percent\b|per cent\b|[x×k]\b)"
    r"|(?<![\w.#/:-])(?!(?:19|20)\d\d\b)\d[\d,]*\d\+? (?!(?:and|or|to|is|in|of|the|for|am|pm)\b)[a-z]{3}"
    r"|\b\d+ (?:of|in|out of) (?:the |its |our )?\d|\b\d+(?:\.\d+)? (?:million|billion|hours|days|weeks|months)\b",
    Cue.EVENT: rf"\b(?:we|i)(?:'ve| have| had)? (?:\w+ly |just |then |first )?{_any_of(_DEEDS)}|"
    + _any_of(
        """rose; fell; grew; doubled; tripled; halved; (?:increased|decreased|dropped|went|climbed) (?:by|from|to);
        announced; to (?:announce|introduce); found that; we(?:'re| are) (?:announcing|launching|introducing|ending);
        surveyed; last (?:week|month|quarter)(?!');
        (?:has|have) (?:launched|raised|acquired|replaced|moved|dropped|stopped|published)"""
    ),
    Cue.FINDING: _any_of(
        """(?:we|i)(?:'ve| have)? (?:found|learn(?:ed|t)|reali[sz]ed|discovered|noticed|believe);
        turn(?:s|ed) out; the (?:lesson|takeaway|truth|reality|key|problem) (?:is|was|to|with); most important; biggest;
        (?:better|more|less|worse) (?:\\w+ )?than; in (?:my|our) experience; suggests? that"""
    ),
    Cue.REASON: _any_of("because; which means; means that; so that; the reason; leads? to; matters?"),
    Cue.ADVICE: rf"^(?:(?:if|when|before|once) [^,]+, )?{_any_of(_IMPERATIVES)}(?=$| {_OBJECTS})|"
    + r"^(?:you (?:need to|must)|don't|do not|never|always|avoid|make sure|stop)\b|"
    + _any_of("you should; (?:we|i)(?: would|'d)? (?:recommend|suggest|advise|encourage); my advice"),
    Cue.CAVEAT: _any_of(
        """caveats?; limitations?; (?:sample|study|trial|pilot) (?:is|was) (?:small|short); small sample; anecdot\\w+;
        self-reported; self-selected; too (?:early|soon|few) to; (?:no|without a) (?:control|comparison) group;
        (?:not|n't) (?:yet )?(?:been )?(?:audited|verified|tested|measured|proven|replicated|confirmed); unproven;
        (?:may|might) not (?:hold|apply|work|last|be|carry|generali[sz]e); (?:we|i) (?:do not|don't) (?:yet )?know;
        (?:cannot|can't|could not|couldn't) (?:(?:say|tell) (?:whether|if|how|us)|prove|rule out|separate|be sure);
        (?:is|remains|it's) unclear; only one (?:company|team|quarter|study|site); grain of salt; your mileage;
        (?:does not|doesn't|won't|will not) (?:work|apply) (?:for|to) (?:every|all)\\w*; no evidence; survivorship"""
    ),
    Cue.PROBLEM: _any_of(
        """fail(?:s|ed|ure|ures)?; mistakes?; regret\\w*; backfir\\w+; wast(?:e|ed|ing); hidden costs?; downsides?;
        went wrong; (?:was|were) wrong; (?:did not|didn't|does not|doesn't) (?:really )?work; worse; lost; losing;
        abandon\\w+; cancell?ed; shut down; complain\\w+; struggl\\w+; painful; frustrat\\w+; misleading; myths?;
        hurts?; disappoint\\w+; overrated; stalled; at risk; blocked; slipped; nobody (?:talks|noticed|checks)"""
    ),
    Cue.HYPE: _any_of(
        """revolutioni[sz]\\w+; revolutionary; game[- ]chang\\w+; ground-?breaking; unprecedented; paradigm shift;
        supercharg\\w+; skyrocket\\w*; effortless(?:ly)?; seamless(?:ly)?(?!\\.\\w); (?:world|best)[- ](?:in-)?class;
        cutting-edge; next-generation; limitless; unstoppable; unparalleled; transformative; guaranteed; miracle;
        changes? everything; (?:is|are) (?:dead|obsolete); left behind; mind-blowing; like magic; no-brainer"""
    ),
    Cue.PITCH: _any_of(
        """(?:book|request|schedule) (?:a|your) (?:free )?(?:demo|call); sign up (?:for|now|today|here); subscribe;
        start (?:a|your) free; get started; (?:explore|visit) (?:our|the); try \\w+ (?:for )?(?:free|today|now|out);
        wait(?:ing )?list; contact (?:us|sales); get in touch; reach out to (?:us|me); our (?:platform|incredible);
        we(?:'re| are) (?:so )?(?:hiring|proud|humbled|grateful); couldn't (?:ask|be (?:more|happier))"""
    ),
    Cue.SUPPOSED: r"^(?:say|if)\b.*\d|"
    + _any_of("imagine; suppose; let's say; for (?:example|instance); hypothetical; pretend; e\\.g; might have; you'd"),
}
_COMPILED = {signal: re.compile(pattern) for signal, pattern in _PATTERNS.items()}
_DISOWNED = re.compile(r"\b(?:not|no|never|nothing|hardly|claims?|promis\w+|so-called)\b|n't\b|[“\"]")


def signals(sentence: str) -> Cue:
    text = sentence.casefold().replace("’", "'")
    found = Cue(0)
    for signal, pattern in _COMPILED.items():
        if pattern.search(text):
            found |= signal
    if Cue.HYPE in found and _DISOWNED.search(text):  # denied, or somebody else's boast
        found &= ~Cue.HYPE
    if Cue.CAVEAT in found:
        found &= ~Cue.SUPPOSED
    if Cue.SUPPOSED in found:
        found &= ~(Cue.FIGURE | Cue.EVENT)
    return found
