"""One member's verdict on one story, in either reading."""

from masthead.domain.evaluation.verdicts import Tension, Verdict, calibrate
from masthead.domain.panel.panel import Member
from masthead.domain.runs.pairs import partners
from masthead.domain.runs.run import Source
from masthead.prompts.evaluation.verdict import Judge, JudgeFirst
from masthead.prompts.question import percentage
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage


def judge(stage: Stage, member: Member, source: Source, *, close: bool) -> Verdict | Missing:
    """A close reading sees nothing of the first."""
    document = stage.run_store.evidence([source.id])[source.id]
    question = (Judge if close else JudgeFirst)(
        panel=stage.panel,
        member=member,
        document=document,
        mark=source.mark,
        partners=partners(source, stage.run_store.sources.values()) if source.mark.pairs else (),
        memory=stage.memory(member.id),
    )
    if isinstance(reply := stage.asker.answer(question), Missing):
        return reply
    cited = tuple(number for number in dict.fromkeys(reply.from_article) if document.has(number))
    flags = stage.flags(reply.assessment, [document], false_citations=len(set(reply.from_article)) - len(cited))
    stated = percentage(reply.confidence)
    return Verdict(
        article=source.id,
        member=member.id,
        act=reply.act,
        skip=("not_for_me" if reply.not_for_me else "objection") if reply.act == "SKIP" else None,
        stated_confidence=stated,
        confidence=calibrate(stated, len(cited), flags, stage.panel.rules),
        assessment=reply.assessment,
        angle=reply.angle,
        tensions=tuple(Tension(member=tension.member, about=tension.about) for tension in reply.tensions),
        from_article=cited,
        from_experience=reply.from_experience,
        case_against=reply.case_against if member.role == "contrarian" and source.mark.up else "",
        flags=flags,
        close=close,
    )
