"""Edit: the whole issue is read beside its sources, then as a subscriber would. The review checks what changes."""

from masthead.domain.articles.documents import Evidence
from masthead.domain.issue.draft import Draft, numbered
from masthead.domain.values import counted
from masthead.prompts.issue.edit import EditIssue
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage


def edit(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "edit")
    before = {sentence.text for sentence in stage.run_store.draft.need().sentences.values()}
    after = {sentence.text for sentence in stage.run_store.edited_draft.once(lambda: _edited(stage)).sentences.values()}
    return f"The edit cut or reworded {counted(len(before - after), 'sentence')}."


def _edited(stage: Stage) -> Draft:
    run_store = stage.run_store
    draft, base = run_store.draft.need(), run_store.base.get()
    editable = [section for section in draft.sections if not all(p.is_fixed for p in section.paragraphs)]
    if not editable:
        return draft
    retired = list(base.retired) if base else []

    def edited(draft: Draft, evidence: Evidence, otherwise: str) -> Draft:
        question = EditIssue(
            panel=stage.panel,
            member=stage.panel.moderator,
            run=stage.run,
            draft=draft,
            sources=run_store.sources,
            evidence=evidence,
        )
        if isinstance(reply := stage.asker.answer(question), Missing):
            stage.default(otherwise, reply)
            return draft
        retired.extend(draft.sentences)
        return numbered(question.edited(reply), retired)

    evidence = run_store.debated_evidence()
    drawn_on = (article for section in editable for article in section.sources(evidence))
    if sources := run_store.readable_evidence(drawn_on):
        draft = edited(draft, sources, "The issue was not edited beside its sources.")
    return edited(draft, {}, "The issue had no last edit for repetition and clarity.")
