"""What the record and `why` call things, so that both tell a curator the same."""

import re
from typing import Literal, assert_never, get_args

from masthead.domain.debate.disputes import Origin, SideExit, Stance
from masthead.domain.debate.takes import Position
from masthead.domain.evaluation.shortlist import Reason, Term
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.issue.review import Audit, FoundBy
from masthead.domain.panel.panel import Panel
from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK
from masthead.domain.runs.run import Exit

Call = Literal["STRONG_PICK", "RECOMMEND", "CONDITIONAL", "not_for_me", "objection"]
CALLS: tuple[Call, ...] = get_args(Call)


def call(verdict: Verdict) -> Call:
    """The two kinds of SKIP mean different things, so they are never shown as one."""
    return (verdict.skip or "not_for_me") if verdict.act == "SKIP" else verdict.act


def call_name(call: Call) -> str:
    return call.replace("_", " ").capitalize()


def call_sign(call: Call) -> str:
    match call:
        case "STRONG_PICK":
            return "★"
        case "RECOMMEND":
            return "●"
        case "CONDITIONAL":
            return "◐"
        case "not_for_me":
            return "○"
        case "objection":
            return "✕"
    assert_never(call)


def term_name(term: Term) -> str:
    """A score's term has the act as it is stored, such as "Builder: STRONG_PICK"."""
    return re.sub(r"(?<=: )[A-Z_]+$", lambda act: act[0].replace("_", " ").lower(), term.label)


def position_name(position: Position) -> str:
    return position.replace("_", " ")


def side_name(stance: Stance) -> str:
    return "For" if stance == "affirm" else "Against"


def exit_name(exit: Exit) -> str:
    """Why an article was turned away before the panel. It reads after a count, or alone."""
    match exit:
        case "backlog":
            return "over a week old when first seen"
        case "no_text":
            return "without text"
        case "unclassified":
            return "not classified"
        case "off_topic":
            return "off topic"
        case "marked_down":
            return "marked down"
        case "printed":
            return "in an earlier issue"
        case "copy":
            return "copied from another"
    assert_never(exit)


def origin_name(origin: Origin) -> str:
    match origin:
        case "contradiction":
            return "Two sources contradict each other"
        case "flagged" | "conflict":
            return "Members disagreed"
        case "assigned":
            return "Nobody disagreed, so one member was asked to"
        case "view":
            return "A member challenged your view"
    assert_never(origin)


def audit_question(audit: Audit) -> str:
    match audit:
        case "citation":
            return "Does each fact follow from what it cites?"
        case "hedge":
            return "Are the sources’ conditions still there?"
        case "confidence":
            return "Is any fact surer than its weakest source?"
        case "scope":
            return "Does the thesis answer the question?"
        case "policy":
            return "Does anything break the editorial policy?"
    assert_never(audit)


def finder_name(by: FoundBy, panel: Panel) -> str:
    match by:
        case "code":
            return "a check in code"
        case "entailment":
            return "the fact check"
        case "reviewer":
            return panel.reviewer.name
    assert_never(by)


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


def ending(exit: SideExit) -> str:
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
