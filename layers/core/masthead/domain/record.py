"""A whole run, read back from the store. Every output is a pure rendering of one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from masthead.domain.disputes import Challenge, Framing
from masthead.domain.documents import Evidence
from masthead.domain.draft import Draft, Edit
from masthead.domain.health import Reading
from masthead.domain.inquiry import Position
from masthead.domain.models import Spending, Usage
from masthead.domain.picks import Picks
from masthead.domain.review import Review
from masthead.domain.run import Default, Exit, Run, RunState, Source
from masthead.domain.shortlist import Shortlist
from masthead.domain.survey import Survey
from masthead.domain.takes import QuickTakes
from masthead.domain.thesis import ThesisRound
from masthead.domain.verdicts import Absence, Verdict, by_article


@dataclass(frozen=True)
class Record:
    run: Run
    state: RunState
    exits: Mapping[str, Exit]  # the week's articles that are not in the pool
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
    picks: Picks
    first_draft: Draft
    review: Review
    defaults: Sequence[Default]
    spending: Sequence[Spending]
    positions: Sequence[Position] = ()  # a question has these in place of verdicts
    health: Sequence[Reading] = ()
    edit: Edit | None = None  # the curator's own Markdown, if they have given one

    @property
    def draft(self) -> Draft:
        """As published."""
        return self.review.draft

    @cached_property
    def verdicts_on(self) -> Mapping[str, Sequence[Verdict]]:
        return by_article(self.verdicts)

    @property
    def usage(self) -> Usage:
        return sum((spending.usage for spending in self.spending), Usage())
