"""Edit: the whole issue is read as a subscriber would read it. The review checks what changes."""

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
    if all(paragraph.is_fixed for section in draft.sections for paragraph in section.paragraphs):
        return draft
    question = EditIssue(
        panel=stage.panel, member=stage.panel.moderator, run=stage.run, draft=draft, sources=run_store.sources
    )
    if isinstance(reply := stage.asker.answer(question), Missing):
        stage.default("The issue was not edited for repetition and clarity.", reply)
        return draft
    return numbered(question.edited(reply), [*(base.retired if base else ()), *draft.sentences])
