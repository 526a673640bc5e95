"""Evaluate: one member, alone, reads the whole pool. The moderator maps it instead, and scores nothing."""

from collections.abc import Sequence

from masthead.domain.evaluation.survey import Contradiction, Survey
from masthead.domain.evaluation.verdicts import Absence, blocks, reading_order
from masthead.domain.history.themes import renamed
from masthead.domain.panel.panel import Member
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.evaluation.verdict import SurveyPool
from masthead.steps.context import Context
from masthead.steps.evaluation.judging import judge
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage

THEME_LIMIT = 80  # characters


def evaluate(context: Context, run_id: str, member_id: str) -> str:
    stage = Stage(context, run_id, "evaluate")
    member = stage.panel.member(member_id)
    if stage.run_store.shortlist.get():
        return f"{member.name} has already read the pool."
    return _survey_pool(stage) if member.role == "moderator" else _judge_pool(stage, member)


def _judge_pool(stage: Stage, member: Member) -> str:
    run_store, judges = stage.run_store, stage.panel.judges
    judged = {verdict.article for verdict in run_store.verdicts.values(f"{member.id}#")}
    order = reading_order(list(run_store.sources.values()), judges.index(member), len(judges))

    def read(source: Source) -> None:
        verdict, key = judge(stage, member, source, close=False), f"{member.id}#{source.id}"
        if isinstance(verdict, Missing):
            run_store.absences.put(Absence(article=source.id, member=member.id, reason=verdict.reason), key)
        else:
            run_store.verdicts.put(verdict, key)
            judged.add(source.id)

    stage.asker.each(read, [source for source in order if source.id not in judged], member.name)
    return f"{member.name} judged {len(judged)} of {counted(len(order), 'article')}."


def _survey_pool(stage: Stage) -> str:
    # A large pool is surveyed in blocks. Sorting by pillar keeps likely contradictions in the same one.
    sources = sorted(stage.run_store.sources.values(), key=lambda source: (source.pillar or "", source.id))
    names = dict.fromkeys(stage.run.memory.themes)
    for number, block in enumerate(blocks(sources)):
        if (survey := stage.run_store.surveys.get(f"{number:03}")) is None:
            stage.run_store.surveys.put(survey := _survey(stage, block, tuple(names)), f"{number:03}")
        names |= dict.fromkeys(survey.themes.values())
    whole = stage.run_store.survey()
    themes = counted(len({whole.theme(source) for source in sources}), "theme")
    return f"{stage.panel.moderator.name} found {themes} and {counted(len(whole.contradictions), 'contradiction')}."


def _survey(stage: Stage, sources: Sequence[Source], known: tuple[str, ...]) -> Survey:
    moderator = stage.panel.moderator
    reply = stage.asker.answer(
        SurveyPool(
            panel=stage.panel,
            member=moderator,
            sources=sources,
            known_themes=known,
            recent_leads=stage.run.memory.tired_stories,
            memory=stage.memory(moderator.id),
        )
    )
    if isinstance(reply, Missing):
        stage.default("Each story's theme is its pillar, and no contradictions were looked for.", reply)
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
        renamed=renamed(Survey(themes=themes), sources, stage.run.memory.tired_stories),
        gaps=tuple(reply.gaps),
        contradictions=tuple(Contradiction(first=p.first, second=p.second, about=p.about) for p in pairs.values()),
    )
