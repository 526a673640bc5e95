"""A whole run, read back from the store. Every output is a pure rendering of one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from masthead.domain.articles.documents import Evidence
from masthead.domain.ask.answers import MemberAnswer
from masthead.domain.ask.ranking import Ranked
from masthead.domain.curation.edits import Edit
from masthead.domain.debate.disputes import Challenge, Framing
from masthead.domain.debate.takes import QuickTakes
from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.debate.threads import Threads
from masthead.domain.evaluation.contenders import Contenders
from masthead.domain.evaluation.shortlist import Shortlist
from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Absence, Verdict, by_article
from masthead.domain.history.health import AlarmReading
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.plan import Plan
from masthead.domain.issue.review import Review
from masthead.domain.llm.models import Spending, Usage
from masthead.domain.runs.run import Default, Departure, Exit, Run, RunState, Source
from masthead.domain.values import counted


@dataclass(frozen=True)
class Record:
    run: Run
    state: RunState
    departures: Mapping[str, Departure]  # the week's articles that are not in the pool
    sources: Mapping[str, Source]
    evidence: Evidence
    verdicts: Sequence[Verdict]
    absences: Sequence[Absence]
    survey: Survey
    shortlist: Shortlist
    takes: QuickTakes
    framing: Framing
    challenge: Challenge
    thesis: ThesisRound
    plan: Plan
    first_draft: Draft
    review: Review
    defaults: Sequence[Default]
    spending: Sequence[Spending]
    positions: Sequence[MemberAnswer] = ()  # a question has these in place of verdicts
    ranking: Sequence[Ranked] = ()  # and a ranking these
    first_verdicts: Sequence[Verdict] = ()  # those that a close reading replaced
    contenders: Contenders | None = None  # the stories that had one
    threads: Threads = field(default_factory=Threads)
    classification: Usage = field(default_factory=Usage)  # of the week's articles; a revision has none
    health: Sequence[AlarmReading] = ()
    edit: Edit | None = None  # the curator's own Markdown, if they have given one

    @property
    def draft(self) -> Draft:
        """As published."""
        return self.review.draft

    @property
    def lacks_a_thesis(self) -> bool:
        """A newsletter that wants none does not."""
        return self.run.panel.issue.thesis and not self.draft.thesis

    @property
    def exits(self) -> dict[str, Exit]:
        return {article: departure.exit for article, departure in self.departures.items()}

    @cached_property
    def verdicts_on(self) -> Mapping[str, Sequence[Verdict]]:
        return by_article(self.verdicts)

    @property
    def marked_and_left_out(self) -> list[tuple[Source, str]]:
        """Each with the reason, unless the curator dropped it."""
        return [
            (source, self.plan.left_out.get(source.id, "It did not make the shortlist."))
            for source in self.sources.values()
            if source.mark.up and source.id not in (*self.plan.articles, *self.plan.dropped)
        ]

    @property
    def usage(self) -> Usage:
        return sum((spending.usage for spending in self.spending), Usage())

    @property
    def bill(self) -> str:
        whole = self.usage + self.classification
        bill = f"{whole.cost} for {counted(whole.calls, 'call')}"
        return f"{bill}, classification included" if self.classification.calls else bill
