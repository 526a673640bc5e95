"""One stage of one run, while it is at work."""

from collections.abc import Iterable

from masthead.domain.articles.documents import Document
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import Flag
from masthead.domain.runs.run import StageName
from masthead.domain.values import counted
from masthead.steps.context import Context
from masthead.steps.llm.asking import Asker, Missing
from masthead.steps.llm.meter import Budget
from masthead.store.runs import RunStore


class Stage:
    """Steps take a run id and read only that run; this is their way in."""

    def __init__(self, context: Context, run_id: str, name: StageName) -> None:
        self._name, self._runs = name, context.runs
        self.run_store = context.runs.open(run_id)
        self.run = self.run_store.run
        self.panel = self.run.panel
        budget = Budget(context.limits.run_budget, "MASTHEAD_RUN_BUDGET")
        self.asker = Asker(
            context, self.run.models, self.run_store.answers(), name, budget, self.run.date, self._note_abridged
        )

    def default(self, what: str, missing: Missing) -> None:
        """Put on the record that code made a choice which a model should have."""
        self.run_store.note_default(self._name, what, missing.reason)

    def _note_abridged(self) -> None:
        what = "The cited and most relevant passages stood in for whole sources."
        self.run_store.note_default(self._name, what, "together they are too long for the model")

    def parent(self) -> RunStore:
        """The run that this one revises."""
        return self._runs.open(self.run.parent or self.run.id)

    def memory(self, member_id: str) -> tuple[str, ...]:
        return self.run.memory.members.get(member_id, ())

    def flags(self, text: str, documents: Iterable[Document], false_citations: int = 0) -> tuple[Flag, ...]:
        """What a member's words hold that these documents do not."""
        flags = check_opinion(text, list(documents), known=self.panel.names)
        if not false_citations:
            return flags
        detail = f"{counted(false_citations, 'citation')} pointed at no sentence"
        return (*flags, Flag(kind="citation", detail=detail, rejects=True))
