"""What the record and `why` call things, so that both tell a curator the same."""

from typing import Literal, assert_never

from masthead.domain.debate.disputes import Exit, Stance
from masthead.domain.debate.takes import Position
from masthead.domain.evaluation.shortlist import Reason
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Panel
from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK

Call = Literal["STRONG_PICK", "RECOMMEND", "CONDITIONAL", "not_for_me", "objection"]


def call(verdict: Verdict) -> Call:
    """The two kinds of SKIP mean different things, so they are never shown as one."""
    return (verdict.skip or "not_for_me") if verdict.act == "SKIP" else verdict.act


def call_name(call: Call) -> str:
    return call.replace("_", " ").capitalize()


def position_name(position: Position) -> str:
    return position.replace("_", " ")


def side_name(stance: Stance) -> str:
    return "For" if stance == "affirm" else "Against"


def seat_name(reason: Reason) -> str:
    match reason:
        case "marked":
            return "a seat kept for what you marked up"
        case "lone_find":
            return "a seat kept for a lone find"
        case "pillar":
            return "a seat kept for a neglected pillar"
        case "fresh":
            return "a seat kept for a story that may lead"
        case "variety":
            return "a seat kept for another theme or publisher"
        case "score":
            return "a seat by score"
        case "curator":
            return "a seat at your request"
        case "thread":
            return "a seat beside a story that it answers"
    assert_never(reason)


def ending(exit: Exit) -> str:
    """What one side of a dispute did."""
    match exit:
        case "stands":
            return "stood"
        case "withdrew":
            return "withdrew"
        case "no_evidence":
            return "withdrew for want of evidence"
        case "absent":
            return "gave no usable reply"
        case "unchecked":
            return "gave citations that could not be checked"
    assert_never(exit)


def place(section: str, panel: Panel) -> str:
    """Where a piece runs."""
    names = {each.key: each.title for each in panel.layout}
    usual = {} if panel.sections else {DEEP_DIVE: "Deep dive", READING_STACK: "Reading stack"}
    return (names | usual).get(section, section)


def step_part_name(part: Literal["find_out", "from_whom", "doubt"]) -> str:
    match part:
        case "find_out":
            return "Find out"
        case "from_whom":
            return "From"
        case "doubt":
            return "The doubt that it would settle"
    assert_never(part)
