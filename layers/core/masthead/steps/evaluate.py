"""Evaluate: one member, alone, reads the whole pool. The moderator maps it instead, and scores nothing."""

from collections.abc import Sequence

from masthead.domain.documents import Document
from masthead.domain.panel import Member
from masthead.domain.run import Source
from masthead.domain.survey import Contradiction, Survey
from masthead.domain.values import counted
from masthead.domain.verdicts import Absence, Tension, Verdict, blocks, calibrate, reading_order
from masthead.prompts.judging import Judge, Judgment, SurveyPool
from masthead.prompts.question import percentage
from masthead.steps.asking import Missing
from masthead.steps.inquiry import answer_alone
from masthead.steps.newsroom import Newsroom
from masthead.steps.sitting import Sitting

THEME_LIMIT = 80  # characters


def evaluate(room: Newsroom, run_id: str, member_id: str) -> str:
    sitting = Sitting(room, run_id, "evaluate")
    member = sitting.panel.member(member_id)
    if sitting.run.kind == "ask":
        return answer_alone(sitting, member)
    if sitting.dossier.shortlist.get():
        return f"{member.name} has already read the pool."
    return _survey_pool(sitting) if member.role == "moderator" else _judge_pool(room, sitting, member)


def _judge_pool(room: Newsroom, sitting: Sitting, member: Member) -> str:
    dossier, judges = sitting.dossier, sitting.panel.judges
    judged = {verdict.article for verdict in dossier.verdicts.values(f"{member.id}#")}
    order = reading_order(list(dossier.sources.values()), judges.index(member), len(judges))

    def judge(source: Source) -> None:
        document = room.documents.get(source.document)
        memory = sitting.memory(member.id)
        reply = sitting.asker.answer(
            Judge(panel=sitting.panel, member=member, document=document, mark=source.mark, memory=memory)
        )
        key = f"{member.id}#{source.id}"
        if isinstance(reply, Missing):
            dossier.absences.put(Absence(article=source.id, member=member.id, reason=reply.reason), key)
        else:
            dossier.verdicts.put(_verdict(sitting, member, source, document, reply), key)
            judged.add(source.id)

    sitting.asker.each(judge, [source for source in order if source.id not in judged], member.name)
    return f"{member.name} judged {len(judged)} of {counted(len(order), 'article')}."


def _verdict(sitting: Sitting, member: Member, source: Source, document: Document, reply: Judgment) -> Verdict:
    cited = tuple(number for number in dict.fromkeys(reply.from_article) if document.has(number))
    flags = sitting.flags(reply.assessment, [document], false_citations=len(set(reply.from_article)) - len(cited))
    stated = percentage(reply.confidence)
    return Verdict(
        article=source.id,
        member=member.id,
        act=reply.act,
        skip=("objection" if reply.skip_kind == "objection" else "not_for_me") if reply.act == "SKIP" else None,
        stated_confidence=stated,
        confidence=calibrate(stated, len(cited), flags, sitting.panel.rules),
        assessment=reply.assessment,
        angle=reply.angle,
        tensions=tuple(Tension(member=tension.member, about=tension.about) for tension in reply.tensions),
        from_article=cited,
        from_experience=reply.from_experience,
        case_against=reply.case_against if member.role == "contrarian" and source.mark.up else "",
        flags=flags,
    )


def _survey_pool(sitting: Sitting) -> str:
    # A large pool is surveyed in blocks. Sorting by pillar keeps likely contradictions in the same one.
    sources = sorted(sitting.dossier.sources.values(), key=lambda source: (source.pillar or "", source.id))
    names = dict.fromkeys(sitting.run.memory.themes)
    for number, block in enumerate(blocks(sources)):
        if (survey := sitting.dossier.surveys.get(f"{number:03}")) is None:
            sitting.dossier.surveys.put(survey := _survey(sitting, block, tuple(names)), f"{number:03}")
        names |= dict.fromkeys(survey.themes.values())
    whole = sitting.dossier.survey()
    themes = counted(len({whole.theme(source) for source in sources}), "theme")
    return f"{sitting.panel.moderator.name} found {themes} and {counted(len(whole.contradictions), 'contradiction')}."


def _survey(sitting: Sitting, sources: Sequence[Source], known: tuple[str, ...]) -> Survey:
    moderator = sitting.panel.moderator
    reply = sitting.asker.answer(
        SurveyPool(
            panel=sitting.panel,
            member=moderator,
            sources=sources,
            known_themes=known,
            memory=sitting.memory(moderator.id),
        )
    )
    if isinstance(reply, Missing):
        sitting.default("Each story's theme is its pillar, and no contradictions were looked for.", reply)
        return Survey()
    ids = {source.id for source in sources}
    spellings = {name.casefold(): name for name in known}
    themes: dict[str, str] = {}
    for theme in reply.themes:
        if name := " ".join(theme.name.split())[:THEME_LIMIT]:
            for article in ids.intersection(theme.articles):
                themes.setdefault(article, spellings.setdefault(name.casefold(), name))
    pairs = {frozenset((p.first, p.second)): p for p in reply.contradictions if len(ids & {p.first, p.second}) == 2}
    return Survey(
        themes={source.id: themes[source.id] for source in sources if source.id in themes},
        gaps=tuple(reply.gaps),
        contradictions=tuple(Contradiction(first=p.first, second=p.second, about=p.about) for p in pairs.values()),
    )
