"""An in-process model that answers every question soundly, except where a test scripts otherwise.

Scripted({Judge: lambda question: judgment("SKIP")})

A script may return a form, a dict, a Reply or None (the sound answer), or raise what a model raises.
"""

import json

from masthead.domain.articles.documents import Citation
from masthead.ports import Reply
from masthead.prompts.ask.answer import AnswerAlone, FindConflicts
from masthead.prompts.debate.disputes import Argue, FrameDisputes, Moderate, TakeSides
from masthead.prompts.debate.thesis import ProposeThesis, Respond
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.evidence.entailment import Entails
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.audit import RunAudit
from masthead.prompts.issue.piece import ChoosePicks, Rewrite, WritePiece

THESIS = "Teams that measure before they buy will outlast teams that buy first."
ASSESSMENT = "It reports a real trial and says plainly where the result stops holding. " * 9
CUT_OFF = Reply("{", fault="the reply was cut off")


def cite(article, *numbers):
    return [Citation(article=article, sentence=number).model_dump() for number in numbers]


def judgment(act="RECOMMEND", confidence=80, **fields):
    sound = {"from_article": [1, 2], "from_experience": "", "assessment": ASSESSMENT, "skip_kind": "none"}
    rest = {"angle": "Measure first.", "tensions": [], "case_against": ""}
    return sound | rest | {"act": act, "confidence": confidence} | fields


def objection(confidence=90):
    return judgment("SKIP", confidence, skip_kind="objection")


def argument(question, exit="stand", numbers=None, **fields):
    numbers = numbers or ((1, 2) if question.stance == "affirm" else (3, 4))
    point = "The trial speaks for itself." if question.stance == "affirm" else "The trial was too narrow to trust."
    cited = cite(question.dispute.articles[0], *numbers)
    return {"citations": cited, "argument": point, "basis": "evidence", "exit": exit, "point": point} | fields


def line(kind, text="", citations=()):
    return {"kind": kind, "citations": list(citations), "text": text}


def piece(*lines):
    return {"paragraphs": [{"part": "body", "sentences": list(lines)}]}


def findings(*corrections):
    """Each is a sentence's id and its replacement, or None to delete it."""
    return {
        "findings": [
            {
                "sentence": id_,
                "reason": "It overreaches.",
                "action": "replace" if new else "delete",
                "replacement": new or "",
            }
            for id_, new in corrections
        ]
    }


def fact_check(question, faults=None, ruling="unsupported"):
    """Passes every sentence, except those whose text is a key of `faults`; its value is the reason."""

    def entry(number, sentence):
        if fault := (faults or {}).get(sentence.text):
            return {"n": number, "fault": fault, "ruling": ruling, "cite": []}
        return {"n": number, "fault": "", "ruling": "supported" if sentence.kind == "fact" else "opinion", "cite": []}

    return {"sentences": [entry(number, question.sentences[number - 1]) for number in question.doubts]}


def _takes(question):
    def position(verdict):
        return "in" if verdict.backs else "out" if verdict.objects else "no_view"

    return {
        "takes": [
            {"article": source.id, "line": "As I first said.", "position": position(own), "confidence": own.confidence}
            if (own := question.own.get(source.id))
            else {"article": source.id, "line": "", "position": "no_view", "confidence": 0}
            for source in question.sources
        ]
    }


def _thesis(question):
    one_each = {document.publisher: article for article, document in question.evidence.items()}
    cited = [citation for article in list(one_each.values())[:2] for citation in cite(article, 1)]
    return {"citations": cited, "thesis": THESIS, "strongest_objection": 0}


def _picks(question):
    return {
        "picks": [{"article": source.id, "reason": "It has evidence."} for source in question.candidates[:8]],
        "columns": [],
        "notes": [{"article": s.id, "followed": True, "reason": "Done."} for s in question.candidates if s.mark.note],
        "subject": "Measure before you buy",
        "preview": "What the week's trials found.",
    }


def _piece(question):
    article = question.source.id
    fact = line("fact", question.evidence[article].sentence(1), cite(article, 1))
    return piece(fact, line("quote", citations=cite(article, 2)), line("opinion", "Try the same before you renew."))


def _own_answer(question):
    source = next(iter(question.evidence))
    claims = [line("quote", citations=cite(source, number)) for number in (1, 2)]
    return {"claims": claims, "from_experience": "", "answer": "It looks sound.", "confidence": 70, "on_view": "none"}


SOUND = {
    Classify: lambda q: {
        "relevance": 8,
        "first_party": False,
        "sells": "",
        "pillar": q.panel.pillars[0].name,
        "article_type": "case_study",
        "urgency": "timely",
        "credibility": "medium",
        "summary": q.document.sentence(1),
    },
    Judge: lambda q: judgment(),
    SurveyPool: lambda q: {
        "themes": [{"name": source.title, "articles": [source.id]} for source in q.sources],
        "gaps": [],
        "contradictions": [],
    },
    TakeSides: _takes,
    FrameDisputes: lambda q: {
        "frames": [
            {
                "candidate": number,
                "proposition": "The result would hold elsewhere.",
                "both_can_be_true": False,
                "caveat": "",
            }
            for number in range(1, len(q.candidates) + 1)
        ]
    },
    Argue: argument,
    Moderate: lambda q: {"next": "continue", "speaks_first": "affirm", "proposition": ""},
    Entails: lambda q: {"reason": "It says so.", "holds": True},
    CheckFacts: fact_check,
    ProposeThesis: _thesis,
    Respond: lambda q: {
        "point": "Small teams cannot afford to measure first.",
        "wrong_if": "Teams that bought first keep their customers longer.",
        "stance": "push_back" if q.member.role == "contrarian" else "endorse",
    },
    ChoosePicks: _picks,
    WritePiece: _piece,
    Rewrite: lambda q: line(q.sentence.kind),
    RunAudit: lambda q: findings(),
    AnswerAlone: _own_answer,
    FindConflicts: lambda q: {"conflicts": []},
}


class Scripted:
    def __init__(self, script=None):
        self.script = dict(script or {})
        self.calls = []  # (question, prompt)

    def asked(self, kind):
        return [question for question, _ in self.calls if isinstance(question, kind)]

    def prompts(self, kind):
        return [f"{p.system}\n{p.shared}\n{p.task}" for question, p in self.calls if isinstance(question, kind)]

    def reply(self, question, prompt, choice):
        self.calls.append((question, prompt))
        kind = next(kind for kind in type(question).__mro__ if kind in SOUND)
        scripted = self.script.get(kind)
        answer = (scripted and scripted(question)) or SOUND[kind](question)
        if isinstance(answer, Reply):
            return answer
        return Reply(json.dumps(answer) if isinstance(answer, dict) else answer.model_dump_json())
