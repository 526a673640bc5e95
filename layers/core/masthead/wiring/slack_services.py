"""What Slack's worker calls on, with the stack's own panel, model and state machine."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from masthead import wiring
from masthead.domain.articles.article import Article
from masthead.domain.curation.revisions import Changes
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.runs.run import RunState
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.curation.decide import decide
from masthead.steps.curation.revise import revise
from masthead.steps.ingest.adding import read_link
from masthead.steps.ingest.classify import classify
from masthead.steps.llm.asking import Pending
from masthead.steps.runs import attempts
from masthead.wiring.delivery import deliver
from masthead.wiring.executions import executions
from masthead.wiring.sources import sources


@dataclass(frozen=True)
class StackServices:
    context: Context
    settings: Settings

    def read(self, url: str) -> Article:
        return read_link(self.context, sources(self.settings).web, url, self._present())

    def classify(self) -> None:
        panel = wiring.panel(self.settings)
        try:
            classify(self.context, panel, wiring.models(self.settings, panel), self._present())
        except Pending as error:
            raise Outage("Time ran short.") from error

    def revise(self, run_id: str, instruction: str, request: str) -> RunState:
        if not self.settings.state_machine:
            raise MastheadError("No state machine is set to make revisions. Set MASTHEAD_STATE_MACHINE.")
        child = revise(self.context, run_id, Changes(instruction=instruction), request=request)
        if child.execution is None:
            attempts.start(self.context, executions(self.settings.state_machine), child.id)
        return child

    def decide(self, run_id: str, decision: Literal["approved", "rejected"], at: dt.datetime) -> RunState:
        return decide(self.context, run_id, decision, at)

    def deliver(self, run_id: str) -> str:
        return deliver(self.context, self.settings, run_id)

    def _present(self) -> dt.datetime:
        return self.context.now().astimezone(self.settings.timezone)
