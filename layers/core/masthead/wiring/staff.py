"""What errands from Slack call on, with the stack's own panel, model and state machine."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from masthead import wiring
from masthead.domain.articles import Article
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.revisions import Changes
from masthead.domain.run import RunState
from masthead.settings import Settings
from masthead.steps import attempts
from masthead.steps.asking import Pending
from masthead.steps.classify import classify
from masthead.steps.decide import decide
from masthead.steps.newsroom import Newsroom
from masthead.steps.revise import revise
from masthead.wiring.delivery import deliver
from masthead.wiring.executions import executions
from masthead.wiring.feeds import ingest_link


@dataclass(frozen=True)
class StackStaff:
    room: Newsroom
    settings: Settings

    def read(self, url: str) -> Article:
        return ingest_link(self.room, self.settings, url, self._present())

    def classify(self) -> None:
        panel = wiring.panel(self.settings)
        try:
            classify(self.room, panel, wiring.cast(self.settings, panel), self._present())
        except Pending as error:
            raise Outage("Time ran short.") from error

    def revise(self, run_id: str, instruction: str, request: str) -> RunState:
        if not self.settings.state_machine:
            raise MastheadError("No state machine is set to make revisions. Set MASTHEAD_STATE_MACHINE.")
        child = revise(self.room, run_id, Changes(instruction=instruction), request=request)
        if child.execution is None:
            attempts.start(self.room, executions(self.settings.state_machine), child.id)
        return child

    def decide(self, run_id: str, decision: Literal["approved", "rejected"], at: dt.datetime) -> RunState:
        return decide(self.room, run_id, decision, at)

    def deliver(self, run_id: str) -> str:
        return deliver(self.room, self.settings, run_id)

    def _present(self) -> dt.datetime:
        return self.room.now().astimezone(self.settings.timezone)
