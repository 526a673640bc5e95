"""Runs: a small state for each in one partition, and a dossier of everything else in a partition of its own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from masthead.domain.disputes import Challenge, Framing
from masthead.domain.documents import Evidence
from masthead.domain.draft import Draft, Edit
from masthead.domain.errors import MastheadError
from masthead.domain.health import Reading
from masthead.domain.inquiry import Position
from masthead.domain.picks import Picks
from masthead.domain.record import Record
from masthead.domain.review import Review
from masthead.domain.revisions import Base
from masthead.domain.run import Default, Exit, Run, RunState, Source, Stage
from masthead.domain.shortlist import Shortlist
from masthead.domain.survey import Survey, merged
from masthead.domain.takes import QuickTakes
from masthead.domain.thesis import ThesisRound
from masthead.domain.values import Value, digest
from masthead.domain.verdicts import Absence, Verdict, by_article
from masthead.ports import Table
from masthead.store.answers import Answers
from masthead.store.documents import Documents, StoredEvidence
from masthead.store.shelf import Shelf

V = TypeVar("V", bound=Value)


class Departure(Value):
    exit: Exit


class Runs:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.states = Shelf(table, "runs", "state#", RunState)

    def state(self, run_id: str) -> RunState:
        if (state := self.states.get(run_id)) is None:
            raise MastheadError(f"There is no run {run_id}. Make one with `masthead run`.")
        return state

    def change(self, run_id: str, **fields: Any) -> RunState:
        return self.states.update(lambda state: (state or self.state(run_id)).model_copy(update=fields), run_id)

    def dossier(self, run_id: str) -> "Dossier":
        return Dossier(self._table, run_id)


class Dossier:
    """One run's items. A stage's keys begin with its name, so a child run can inherit whole stages."""

    def __init__(self, table: Table, run_id: str) -> None:
        self._table = table
        self.id = run_id
        self.frozen = self.shelf("run", Run)
        self.pool = self.shelf("pool#source#", Source)
        self.departures = self.shelf("pool#exit#", Departure)
        self.verdicts = self.shelf("evaluate#verdict#", Verdict)  # keyed "member#article"
        self.positions = self.shelf("evaluate#position#", Position)  # the same
        self.absences = self.shelf("evaluate#absence#", Absence)  # the same
        self.surveys = self.shelf("evaluate#survey#", Survey)
        self.shortlist = self.shelf("shortlist#result", Shortlist)
        self.takes = self.shelf("takes#result", QuickTakes)
        self.framing = self.shelf("framing#result", Framing)
        self.challenge = self.shelf("challenge#result", Challenge)
        self.thesis = self.shelf("thesis#result", ThesisRound)
        self.picks = self.shelf("picks#result", Picks)
        self.draft = self.shelf("draft#result", Draft)
        self.review = self.shelf("review#result", Review)
        self.base = self.shelf("revision#base", Base)
        self.edit = self.shelf("revision#edit", Edit)
        self.health = self.shelf("health#", Reading)
        self._defaults = self.shelf("default#", Default)

    def shelf(self, prefix: str, holds: type[V]) -> Shelf[V]:
        return Shelf(self._table, f"run#{self.id}", prefix, holds)

    @cached_property
    def run(self) -> Run:
        return self.frozen.need()

    @cached_property
    def sources(self) -> dict[str, Source]:
        return dict(self.pool.items())

    def evidence(self, source_ids: Iterable[str]) -> Evidence:
        return StoredEvidence(Documents(self._table), {s: self.sources[s].document for s in source_ids})

    def shortlisted(self) -> dict[str, Source]:
        """Best first."""
        return {article: self.sources[article] for article in self.shortlist.need().articles}

    def debated_evidence(self) -> Evidence:
        """What may be cited: a week's shortlist, or all of a question's documents."""
        return self.evidence(sorted(self.shortlist.need().articles if self.run.kind == "week" else self.sources))

    def verdicts_on(self, source_ids: Iterable[str]) -> dict[str, list[Verdict]]:
        """Warmest first. Reads those sources' verdicts alone, however large the pool."""
        keys = (f"{judge.id}#{source}" for source in source_ids for judge in self.run.panel.judges)
        return by_article(verdict for key in keys if (verdict := self.verdicts.get(key)))

    def survey(self) -> Survey:
        return merged(self.surveys.values())

    def answers(self) -> Answers:
        ancestors, parent = [], self.run.parent
        while parent:
            ancestors.append(f"run#{parent}")
            parent = Dossier(self._table, parent).run.parent
        return Answers(self._table, f"run#{self.id}", ancestors, Runs(self._table).state(self.id).attempt)

    def defaults(self) -> list[Default]:
        return self._defaults.values()

    def note_default(self, stage: Stage, what: str, reason: str) -> None:
        self._defaults.put(Default(stage=stage, what=what, reason=reason), f"{stage}#{digest(what, length=12)}")

    def inherit(self, parent: "Dossier", stages: Iterable[Stage]) -> None:
        """Copy the parent's pool and the results of some stages. A step whose result is there does nothing."""
        prefixes = ["pool#", *(prefix for stage in stages for prefix in (f"{stage}#", f"default#{stage}#"))]
        for prefix in prefixes:
            for item in list(self._table.query(f"run#{parent.id}", prefix, prefix + "~")):
                self._table.put(replace(item, partition=f"run#{self.id}"))

    def record(self) -> Record:
        """The whole of a reviewed run."""
        return Record(
            run=self.run,
            state=Runs(self._table).state(self.id),
            exits={article: departure.exit for article, departure in self.departures.items()},
            sources=self.sources,
            evidence=self.evidence(self.sources),
            verdicts=self.verdicts.values(),
            absences=self.absences.values(),
            survey=self.survey(),
            positions=self.positions.values(),
            shortlist=self.shortlist.get() or Shortlist(),
            takes=self.takes.get() or QuickTakes(),
            framing=self.framing.need(),
            challenge=self.challenge.need(),
            thesis=self.thesis.need(),
            picks=self.picks.get() or Picks(),
            first_draft=self.draft.need(),
            review=self.review.need(),
            defaults=self.defaults(),
            spending=self.answers().ledger.values(),
            health=self.health.values(),
            edit=self.edit.get(),
        )
