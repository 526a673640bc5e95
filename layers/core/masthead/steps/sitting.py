"""One stage of one run, in session."""

from collections.abc import Iterable

from masthead.domain.documents import Document
from masthead.domain.flags import Flag
from masthead.domain.grounding import check_opinion
from masthead.domain.run import Stage
from masthead.domain.values import counted
from masthead.steps.asking import Asker, Missing
from masthead.steps.meter import Budget
from masthead.steps.newsroom import Newsroom
from masthead.store.runs import Dossier


class Sitting:
    """Steps take a run id and read only that run; this is their way in."""

    def __init__(self, room: Newsroom, run_id: str, stage: Stage) -> None:
        self._stage, self._runs = stage, room.runs
        self.dossier = room.runs.dossier(run_id)
        self.run = self.dossier.run
        self.panel = self.run.panel
        budget = Budget(room.limits.run_budget, "MASTHEAD_RUN_BUDGET")
        self.asker = Asker(room, self.run.cast, self.dossier.answers(), stage, budget)

    def default(self, what: str, missing: Missing) -> None:
        """Put on the record that code made a choice which a model should have."""
        self.dossier.note_default(self._stage, what, missing.reason)

    def parent(self) -> Dossier:
        """The run that this one revises."""
        return self._runs.dossier(self.run.parent or self.run.id)

    def memory(self, member_id: str) -> tuple[str, ...]:
        return self.run.memory.members.get(member_id, ())

    def flags(self, text: str, documents: Iterable[Document], false_citations: int = 0) -> tuple[Flag, ...]:
        """What a member's words hold that these documents do not."""
        flags = check_opinion(text, list(documents), known=self.panel.names)
        if not false_citations:
            return flags
        detail = f"{counted(false_citations, 'citation')} pointed at no sentence"
        return (*flags, Flag(kind="citation", detail=detail, rejects=True))
