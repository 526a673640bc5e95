"""An in-process model that answers every question soundly, except where a test scripts otherwise.

Scripted({Judge: lambda question: judgment("SKIP")})

A script may return a form, a dict, a Reply or None (the sound answer), or raise what a model raises.
"""

import json

from masthead.domain.articles.documents import Citation
from masthead.domain.issue.choosing import usual_order
from masthead.ports import Reply
from masthead.prompts.ask.answer import AnswerAlone, FindConflicts
from masthead.prompts.ask.item import JudgeItem
from masthead.prompts.ask.next_steps import ProposeNextSteps
from masthead.prompts.debate.disputes import Argue, Moderate, SumUp, WeighCitations
from masthead.prompts.debate.takes import TakeSides
from masthead.prompts.debate.thesis import ProposeThesis, Respond
from masthead.prompts.debate.threads import FormThreads
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.prompts.history.best import PickBest
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.audit import Mend, RunAudit
from masthead.prompts.issue.edit import EditIssue
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.plan import PlanIssue
from masthead.prompts.issue.subject import WriteSubject

THESIS = "Teams that measure before they buy will outlast teams that buy first."
OPENING = "Buying is quick, and measuring is slow."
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


def piece(*lines, headline="", what_to_do=()):
    return {
        "reading": [],
        "opening": [],
        "headline": headline,
        "paragraphs": [{"sentences": list(lines)}],
        "other_side": [],
        "what_to_do": list(what_to_do),
    }


def thread(*articles, proposition="", against=()):
    stories = [{"article": a, "role": "contradicts" if a in against else "claims", "says": ""} for a in articles]
    return {"stories": stories, "point": "", "proposition": proposition}


def grouping(question, *threads):
    """Those threads, then each of the curator's pairs, then every other story alone."""
    threads = list(threads)
    for articles in (*question.pairs, *([article] for article in question.shortlisted)):
        if not any(story["article"] in articles for each in threads for story in each["stories"]):
            threads.append(thread(*articles))
    return {"threads": threads}


def issue_plan(question, *pieces):
    """Each piece is a section's key and its stories."""
    noted = [source.id for source in question.candidates.sources.values() if source.mark.note]
    return {
        "pieces": [{"section": key, "stories": list(a), "angle": "It has evidence.", "words": 0} for key, *a in pieces],
        "left_out": [],
        "notes": [{"article": article, "followed": True, "reason": "Done."} for article in noted],
    }


def weights(question, counts=lambda stance, citation: True):
    return {
        "passages": [
            {"passage": number, "reason": "It is beside the point.", "counts": counts(*cited)}
            for number, cited in enumerate(question.offered, 1)
        ]
    }


def findings(*corrections):
    """Each is a sentence's id and its replacement, or None to delete it."""
    return {
        "notes": [],
        "findings": [
            {
                "sentence": id_,
                "reason": "It overreaches.",
                "action": "replace" if new else "delete",
                "replacement": new or "",
                "citations": [],
            }
            for id_, new in corrections
        ],
    }


def fact_check(question, faults=None, ruling="unsupported"):
    """Passes every sentence, except those whose text is a key of `faults`; its value is the reason."""

    def entry(number, sentence):
        if fault := (faults or {}).get(sentence.text):
            return {"n": number, "fault": fault, "ruling": ruling, "cite": []}
        return {"n": number, "fault": "", "ruling": "supported" if sentence.kind == "fact" else "opinion", "cite": []}

    return {"sentences": [entry(number, question.sentences[number - 1]) for number in question.doubts]}


def takes(question, beliefs=None):
    """`beliefs` gives a member's answer to every proposition; by default, no view."""
    member = question.member.id

    def position(verdict):
        return "in" if verdict.backs else "out" if verdict.objects else "no_view"

    return {
        "takes": [
            {"article": source.id, "line": "As I first said.", "position": position(own), "confidence": own.confidence}
            if (own := question.own.get(source.id))
            else {"article": source.id, "line": "", "position": "no_view", "confidence": 0}
            for source in question.sources.values()
        ],
        "opinions": [
            {
                "proposition": n,
                "reason": f"So says {member}.",
                "belief": (beliefs or {}).get(member, "no_view"),
                "confidence": 80,
            }
            for n, each in question.threads.items()
            if each.proposition
        ],
    }


def _thesis(question):
    one_each = {document.publisher: article for article, document in question.evidence.items()}
    cited = [citation for article in list(one_each.values())[:2] for citation in cite(article, 1)]
    return {
        "citations": cited,
        "thesis": THESIS,
        "opening": [{"sentences": [line("opinion", OPENING)]}],
        "strongest_objection": 0,
    }


def _plan(question):
    order = usual_order(question.threads, question.candidates)
    return issue_plan(question, *((p.section, *p.articles) for p in order.pieces if p.kind != "column"))


def _piece(question):
    facts = [line("fact", text.sentence(1), cite(article, 1)) for article, text in question.evidence.items()]
    quote = line("quote", citations=cite(question.piece.articles[0], 2))
    return piece(*facts, quote, line("opinion", "Try the same before you renew."))


def _next_steps(question):
    doubt = line("opinion", "The fall may not have lasted.", cite(next(iter(question.evidence)), 1))
    return {"steps": [{"doubt": doubt, "find_out": "What churn did afterwards.", "from_whom": "The trial's owner."}]}


def _item_judgment(question):
    cited = cite(next(iter(question.evidence)), 1)
    return {"citations": cited, "reason": "It looks sound.", "answer": "yes", "confidence": 70, "next_step": "Ask."}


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
    FormThreads: grouping,
    TakeSides: takes,
    Argue: argument,
    Moderate: lambda q: {"question": "", "answers_first": "affirm"},
    WeighCitations: weights,
    SumUp: lambda q: {
        "affirm_is_right_that": "Churn fell.",
        "deny_is_right_that": "The trial was small.",
        "would_be_settled_by": "A larger trial.",
    },
    CheckFacts: fact_check,
    ProposeThesis: _thesis,
    Respond: lambda q: {
        "point": "Small teams cannot afford to measure first.",
        "wrong_if": "Teams that bought first keep their customers longer.",
        "stance": "push_back" if q.member.role == "contrarian" else "endorse",
    },
    PlanIssue: _plan,
    WritePiece: _piece,
    EditIssue: lambda q: {"notes": [], "changes": []},
    Mend: lambda q: findings(),
    WriteSubject: lambda q: {
        "subject": "Measure before you buy",
        "preview": "What the week's trials found.",
        "subject_from": [],
        "preview_from": [],
    },
    RunAudit: lambda q: findings(),
    PickBest: lambda q: {"picks": [{"article": article, "reason": "It is first."} for article in q.evidence]},
    AnswerAlone: _own_answer,
    ProposeNextSteps: _next_steps,
    JudgeItem: _item_judgment,
    FindConflicts: lambda q: {"conflicts": []},
}


class Scripted:
    free = True

    def __init__(self, script=None):
        self.script = dict(script or {})
        self.calls = []  # (question, prompt)

    def asked(self, kind):
        return [question for question, _ in self.calls if isinstance(question, kind)]

    def prompts(self, kind):
        return [f"{p.system}\n{p.shared}\n{p.task}" for question, p in self.calls if isinstance(question, kind)]

    def reply(self, question, prompt, choice, begun):
        self.calls.append((question, prompt))
        kind = next(kind for kind in type(question).__mro__ if kind in SOUND or kind in self.script)
        scripted = self.script.get(kind)
        answer = (scripted and scripted(question)) or SOUND[kind](question)
        if isinstance(answer, Reply):
            return answer
        return Reply(json.dumps(answer) if isinstance(answer, dict) else answer.model_dump_json())
