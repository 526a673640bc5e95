"""What the record and `why` call things, so that both tell a curator the same."""

from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Panel
from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK

CALLS = {
    "STRONG_PICK": "Strong pick",
    "RECOMMEND": "Recommend",
    "CONDITIONAL": "Conditional",
    "not_for_me": "Not for me",
    "objection": "Objection",
}
SEATS = {
    "marked": "a seat kept for what you marked up",
    "lone_find": "a seat kept for a lone find",
    "pillar": "a seat kept for a neglected pillar",
    "fresh": "a seat kept for a story that may lead",
    "score": "a seat by score",
    "curator": "a seat at your request",
}
POSITIONS = {"in": "in", "out": "out", "no_view": "no view"}
SIDES = {"affirm": "For", "deny": "Against"}
CLOSINGS = {
    "stands": "stood",
    "withdrew": "withdrew",
    "no_evidence": "withdrew for want of evidence",
    "absent": "gave no usable reply",
}


def call(verdict: Verdict) -> str:
    """A key of CALLS. The two kinds of SKIP mean different things, so they are never shown as one."""
    return (verdict.skip or "not_for_me") if verdict.act == "SKIP" else verdict.act


def place(section: str, panel: Panel) -> str:
    """Where a pick runs."""
    names = {DEEP_DIVE: "Deep dive", READING_STACK: "Reading stack"}
    return (
        names | {column.key: column.title for column in panel.columns} | {own.key: own.title for own in panel.sections}
    ).get(section, section)
