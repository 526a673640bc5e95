"""The nine ways in which a panel goes wrong over time, each with its figure and its cure."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never

from masthead.domain.history.drift import LEAST_ISSUES, Drift, drift
from masthead.domain.history.health import AlarmReading
from masthead.domain.history.summary import Ending, IssueSummary, Share, argued
from masthead.domain.panel.panel import Panel
from masthead.domain.values import counted

WINDOW = 4  # issues: few enough that an alarm clears soon after its cure
LEAST_CASES = 20  # verdicts, stories or facts behind a share
LEAST_DEBATES = 8  # disputes, or answers in round 3

OPPOSED_FLOOR = 0.10
PUSH_BACK_FLOOR = 0.10
INVENTED_CEILING = 0.15
FAILED_FACTS_CEILING = 0.25
ECHO_CEILING = 0.10
ALIKE_CEILING = 0.85
SAME_ENDING_CEILING = 0.90


class Measure(NamedTuple):
    trips: bool
    figure: str
    value: float  # the figure's number, for a chart
    limit: float | None = None  # at which it trips, where that is one number


Issues = Sequence[IssueSummary]


class Alarm(NamedTuple):
    name: str
    measure: Callable[[Issues, Panel], Measure | None]  # None: too few cases to say
    cure: str
    is_share: bool = True  # its value is out of 1


def readings(issues: Issues, panel: Panel) -> list[AlarmReading]:
    """`issues` are oldest first. Those of the extractive model held no debate, so they are left out."""
    held = argued(issues)
    if len(held) < LEAST_ISSUES:
        figure = f"Needs {LEAST_ISSUES} issues made with a language model, and has {len(held)}."
        return [AlarmReading(name=alarm.name, state="too_little_history", figure=figure) for alarm in ALARMS]
    return [_reading(alarm, alarm.measure(held, panel)) for alarm in ALARMS]


def course(alarm: Alarm, issues: Issues, panel: Panel) -> dict[dt.date, Measure]:
    """What the alarm read after each of these issues, where it had enough to go on."""
    held = argued(issues)
    after = {held[n - 1].date: alarm.measure(held[:n], panel) for n in range(LEAST_ISSUES, len(held) + 1)}
    return {date: measure for date, measure in after.items() if measure}


def _reading(alarm: Alarm, measure: Measure | None) -> AlarmReading:
    if measure is None:
        return AlarmReading(name=alarm.name, state="too_little_history", figure="The latest issues hold too few cases.")
    if measure.trips:
        return AlarmReading(name=alarm.name, state="alarm", figure=measure.figure, cure=alarm.cure)
    return AlarmReading(name=alarm.name, state="ok", figure=measure.figure)


def _scoring_drift(issues: Issues, panel: Panel) -> Measure | None:
    if not (drifts := _drifts(issues, panel)):
        return None
    named = [name for name in drifts if drifts[name].too_generous]
    highest = max(found.lately.strong.rate for found in drifts.values())
    figures = (
        f"{name} {drifts[name].at_first.strong.rate:.0%} at first, {drifts[name].lately.strong.rate:.0%} lately"
        for name in named or [max(drifts, key=lambda name: drifts[name].strong_rise)]
    )
    return Measure(bool(named), f"Share of strong picks: {'; '.join(figures)}.", highest)


def _confidence_inflation(issues: Issues, panel: Panel) -> Measure | None:
    if not (drifts := _drifts(issues, panel)):
        return None
    named = [name for name in drifts if drifts[name].too_sure]
    highest = max(found.lately.confidence for found in drifts.values()) / 100
    figures = (
        f"{name} {drifts[name].at_first.confidence:.0f} at first, {drifts[name].lately.confidence:.0f} lately"
        for name in named or [max(drifts, key=lambda name: drifts[name].confidence_rise)]
    )
    return Measure(bool(named), f"Mean stated confidence: {'; '.join(figures)}.", highest)


def _drifts(issues: Issues, panel: Panel) -> dict[str, Drift]:
    return {judge.name: found for judge in panel.judges if (found := drift(judge.id, issues))}


def _consensus_gaming(issues: Issues, panel: Panel) -> Measure | None:
    opposed = Share.total(issue.opposed for issue in issues[-WINDOW:])
    if opposed.whole < LEAST_CASES:
        return None
    figure = f"{opposed} shortlisted stories had a member against them in round 1."
    return Measure(opposed.rate < OPPOSED_FLOOR, figure, opposed.rate, OPPOSED_FLOOR)


def _rubber_stamp(issues: Issues, panel: Panel) -> Measure | None:
    against = Share.total(issue.push_backs for issue in issues[-WINDOW:])
    if against.whole < LEAST_DEBATES:
        return None
    figure = f"{against} answers to a thesis pushed back."
    return Measure(against.rate < PUSH_BACK_FLOOR, figure, against.rate, PUSH_BACK_FLOOR)


def _hallucination(issues: Issues, panel: Panel) -> Measure | None:
    recent = issues[-WINDOW:]
    invented = {
        judge.name: Share.total(issue.members[judge.id].invented for issue in recent if judge.id in issue.members)
        for judge in panel.judges
    }
    measures = []
    if known := [name for name in invented if invented[name].whole >= LEAST_CASES]:
        worst = max(known, key=lambda name: invented[name].rate)
        figure = f"At worst ({worst}), {invented[worst]} verdicts had a figure, quotation or citation not in the text."
        measures.append(Measure(invented[worst].rate > INVENTED_CEILING, figure, invented[worst].rate))
    if (facts := Share.total(issue.failed_facts for issue in recent)).whole >= LEAST_CASES:
        figure = f"{facts} drafted facts failed the citation audit."
        measures.append(Measure(facts.rate > FAILED_FACTS_CEILING, figure, facts.rate))
    if not measures:
        return None
    return Measure(any(m.trips for m in measures), " ".join(m.figure for m in measures), max(m.value for m in measures))


def _leaky_independence(issues: Issues, panel: Panel) -> Measure | None:
    echoes = Share.total(issue.echoes for issue in issues[-WINDOW:])
    if echoes.whole < LEAST_CASES:
        return None
    figure = f"{echoes} first verdicts on shortlisted stories reported or repeated another member's."
    return Measure(echoes.rate > ECHO_CEILING, figure, echoes.rate, ECHO_CEILING)


def _idle_reviewer(issues: Issues, panel: Panel) -> Measure:
    recent = issues[-WINDOW:]
    findings = sum(issue.reviewer_findings for issue in recent)
    return Measure(
        findings == 0, f"The Reviewer made {counted(findings, 'finding')} in {len(recent)} issues.", findings
    )


def _persona_collapse(issues: Issues, panel: Panel) -> Measure | None:
    names = {judge.id: judge.name for judge in panel.judges}
    weeks: dict[tuple[str, ...], list[Share]] = defaultdict(list)
    for pair in (pair for issue in issues[-WINDOW:] for pair in issue.pairs if names.keys() >= set(pair.members)):
        weeks[tuple(sorted(names[member] for member in pair.members))].append(pair.alike)
    alike = {members: Share.total(shares) for members, shares in weeks.items()}
    if not (known := [members for members in alike if alike[members].whole >= LEAST_CASES]):
        return None
    closest = max(known, key=lambda members: alike[members].rate)
    figure = f"The closest pair, {' and '.join(closest)}, both backed {alike[closest]} articles that either backed."
    return Measure(alike[closest].rate >= ALIKE_CEILING, figure, alike[closest].rate, ALIKE_CEILING)


def _ending_name(ending: Ending) -> str:
    match ending:
        case "both_stood":
            return "neither side giving way"
        case "affirmed":
            return "the challenger withdrawing"
        case "denied":
            return "the backer withdrawing"
        case "neither_stood":
            return "both sides withdrawing"
    assert_never(ending)


def _challenge_theatre(issues: Issues, panel: Panel) -> Measure | None:
    endings = Counter(ending for issue in issues[-WINDOW:] for ending in issue.endings)
    if endings.total() < LEAST_DEBATES:
        return None
    [(usual, times)] = endings.most_common(1)
    same = Share(part=times, whole=endings.total())
    figure = f"{same} disputes ended with {_ending_name(usual)}."
    return Measure(same.rate >= SAME_ENDING_CEILING, figure, same.rate, SAME_ENDING_CEILING)


ALARMS = (
    Alarm(
        "scoring_drift",
        _scoring_drift,
        "The member is now shown its own figures. If they stay up, make the STRONG_PICK anchor in its file stricter.",
    ),
    Alarm(
        "consensus_gaming",
        _consensus_gaming,
        "Give each persona something to object to under Refuses, and see that the panel has a contrarian.",
    ),
    Alarm(
        "rubber_stamp",
        _rubber_stamp,
        "Sharpen `question` in panel.toml so that a thesis must take a side, or raise the effort of the debate job.",
    ),
    Alarm(
        "hallucination",
        _hallucination,
        "The checks hold these back from print, at a cost. Give that member, or the edit job, a stronger model.",
    ),
    Alarm(
        "leaky_independence",
        _leaky_independence,
        "Take other members' views and shared stock phrases out of the persona files and your notes, "
        "then run `masthead memory reset`.",
    ),
    Alarm(
        "idle_reviewer",
        _idle_reviewer,
        "Read one draft against its sources. If it has faults, give the review job a stronger model or more effort.",
        is_share=False,
    ),
    Alarm(
        "persona_collapse",
        _persona_collapse,
        "Rewrite the prior of one of the two so that they want different things, or remove one and save its cost.",
    ),
    Alarm(
        "confidence_inflation",
        _confidence_inflation,
        "The member is now shown its own figures. If they stay up, add anchors at 50 and 70 to its file.",
    ),
    Alarm(
        "challenge_theatre",
        _challenge_theatre,
        "The endings are foregone. Say in each persona's evidence standard what would make it stand or withdraw, "
        "or lower `disputes` in panel.toml.",
    ),
)
