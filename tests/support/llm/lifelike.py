"""A model for the benchmarks of cost: its replies are as long, and find as much to correct, as a capable model's did.

The shares and lengths were counted in model-written weeks of real articles.
"""

import json
import re

from tests.support.llm.wire_answers import sensible
from tests.support.llm.wire_prompt import WirePrompt

NOT_FOR_ME = 0.5  # of verdicts; 0.58 was counted
MENDED = 0.1  # of sections; 0.04 was counted, with one model as both writer and checker
SECOND_EXCHANGE = 0.05  # of disputes
CHARACTERS = {"Description": 350, "Grouping": 5_600, "Takes": 2_450, "Argument": 650, "LastWord": 650, "Weights": 320}
CHARACTERS |= {"Thesis": 1_500, "Reaction": 375, "IssuePlan": 2_900, "Piece": 2_900, "Changes": 7_150, "Envelope": 230}
CHARACTERS |= {"Amendments": 1_200}


def lifelike(body):
    prompt, reply = WirePrompt(body), sensible(body)
    chance, form = prompt.chance, prompt.schema["title"]
    chance.seed(prompt.text[::-1])  # apart from the draws that made the reply
    if form == "Judgment":
        return _verdict(reply, chance)
    if form == "Ruling":
        return reply | {"question": "What is each of you counting?" if chance.random() < SECOND_EXCHANGE else ""}
    if form == "FactCheck" and len(reply["sentences"]) > 3 and chance.random() < MENDED:
        reply["sentences"][1] |= {"ruling": "unsupported", "fault": "The source says this of one team, not of all."}
    if form == "Amendments":
        reply |= {"findings": _findings(prompt)}
    return _lengthened(reply, CHARACTERS.get(form, 0))


def _verdict(reply, chance):
    if chance.random() < NOT_FOR_ME:
        brief = {"from_experience": "", "angle": "", "assessment": reply["assessment"][:100]}
        return reply | brief | {"act": "SKIP", "skip_kind": "not_for_me"}
    return _lengthened(reply | {"skip_kind": "objection" if reply["act"] == "SKIP" else "none"}, 1_150)


def _findings(prompt):
    """One for a section that is being mended, one for the citation audit and two for the hedge audit."""
    audit = next(iter(prompt.values("audit", "name")), None)
    facts = re.findall(r'<sentence id="(\w+)" kind="fact"[^>]*>(.*?)</sentence>', prompt.task)
    count = {None: 1, "citation": 1, "hedge": 2}.get(audit, 0)
    reason = "It drops the condition that the source puts on this, two sentences later."
    return [
        {"sentence": name, "reason": reason, "action": "replace", "replacement": f"In part, {text}", "citations": []}
        for name, text in prompt.chance.sample(facts, min(count, len(facts)))
    ]


def _lengthened(reply, characters):
    """By a field that is billed, and that Masthead ignores."""
    short = characters - len(json.dumps(reply, ensure_ascii=False, separators=(",", ":")))
    return reply | {"_": "." * short} if short > 0 else reply
