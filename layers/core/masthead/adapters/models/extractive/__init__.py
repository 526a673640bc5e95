"""The embedded model: no key, no network. It finds words and quotes sentences, and makes no claim of its own."""

from collections.abc import Callable
from typing import Any

from masthead.adapters.models.extractive import answering, arguing, classifying, doubts, grouping, judging, quoting
from masthead.domain.llm.models import ModelChoice
from masthead.ports import Access, Declined, Reply
from masthead.prompts.ask.answer import AnswerAlone
from masthead.prompts.ask.item import JudgeItem
from masthead.prompts.ask.next_steps import ProposeNextSteps
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.debate.threads import FormThreads
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.plan import PlanIssue
from masthead.prompts.question import Form, Prompt, Question


class Extractive:
    """Reads the typed question, never the prompt."""

    free = True

    def __init__(self, access: Access | None = None) -> None:
        """It connects to nothing."""

    def reply(self, question: Question[Any], prompt: Prompt, choice: ModelChoice, begun: Callable[[], None]) -> Reply:
        return Reply(text=answer(question).model_dump_json())

    def verify(self, name: str) -> None:
        """There is no key to check."""


def answer(question: Question[Any]) -> Form:
    match question:
        case Classify():
            return classifying.description(question.document, question.panel)
        case Judge(member=member) if member:
            return judging.judgment(question.document, member, question.panel, marked_up=question.mark.up)
        case FormThreads():
            return grouping.grouping(question)
        case PlanIssue():
            return grouping.plan(question)
        case Argue():
            return arguing.argument(question.dispute, question.stance, question.evidence, question.panel)
        case AnswerAlone(member=member) if member:
            return answering.own_answer(question.question, question.evidence, member)
        case ProposeNextSteps():
            return doubts.next_steps(question.evidence, question.panel)
        case JudgeItem(member=member) if member:
            return doubts.item_judgment(question.evidence, member, question.panel)
        case WritePiece():
            return quoting.piece(question)
    raise Declined("no language model took part")
