"""Runs: a small state for each in one partition, and everything else in a partition of its own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, Unpack, assert_never

from masthead.domain.articles.documents import Evidence
from masthead.domain.ask.answers import WHOLE_RECORD, MemberAnswer
from masthead.domain.ask.ranking import Item, ItemVerdict, ranked
from masthead.domain.curation.edits import Edit, SavedText
from masthead.domain.curation.revisions import Base
from masthead.domain.debate.disputes import Challenge, Dispute, Framing
from masthead.domain.debate.takes import QuickTakes
from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.debate.threads import Threads
from masthead.domain.errors import MastheadError
from masthead.domain.evaluation.contenders import Contenders
from masthead.domain.evaluation.shortlist import Shortlist
from masthead.domain.evaluation.survey import Survey, merged
from masthead.domain.evaluation.verdicts import Absence, Verdict, by_article
from masthead.domain.history.health import AlarmReading
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.plan import Plan
from masthead.domain.issue.review import Review
from masthead.domain.llm.models import Usage
from masthead.domain.record.record import Record
from masthead.domain.runs.run import Default, Departure, Progress, Run, RunState, Source, StageName
from masthead.domain.values import Value, fingerprint
from masthead.ports import Table
from masthead.store.answers import Answers
from masthead.store.documents import Documents, StoredEvidence
from masthead.store.repository import Repository

V = TypeVar("V", bound=Value)


class Runs:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.states = Repository(table, "runs", "state#", RunState)
        self.saved_texts = Repository(table, "texts", "saved#", SavedText)  # by the id of the first run

    def state(self, run_id: str) -> RunState:
        if (state := self.states.get(run_id)) is None:
            raise MastheadError(f"There is no run {run_id}. Make one with `masthead run`.")
        return state

    def change(self, run_id: str, **progress: Unpack[Progress]) -> RunState:
        return self.states.update(lambda state: (state or self.state(run_id)).progressed(**progress), run_id)

    def open(self, run_id: str) -> "RunStore":
        return RunStore(self._table, run_id)


class RunStore:
    """One run's items. A stage's keys begin with its name, so a child run can inherit whole stages."""

    def __init__(self, table: Table, run_id: str) -> None:
        self._table = table
        self.id = run_id
        self.frozen = self.repository("run", Run)
        self.pool = self.repository("pool#source#", Source)
        self.departures = self.repository("pool#exit#", Departure)
        self.classification = self.repository("classification", Usage)  # what it cost to classify the week
        self.items = self.repository("pool#item#", Item)  # a ranking's
        self.verdicts = self.repository("evaluate#verdict#", Verdict)  # keyed "member#article"
        self.positions = self.repository("evaluate#position#", MemberAnswer)  # the same
        self.item_verdicts = self.repository("evaluate#item#", ItemVerdict)  # the same
        self.absences = self.repository("evaluate#absence#", Absence)  # the same
        self.surveys = self.repository("evaluate#survey#", Survey)
        self.contenders = self.repository("close_reading#contenders", Contenders)
        self.first_verdicts = self.repository("close_reading#replaced#", Verdict)  # keyed as verdicts are
        self.shortlist = self.repository("shortlist#result", Shortlist)
        self.threads = self.repository("threads#result", Threads)
        self.takes = self.repository("takes#result", QuickTakes)
        self.framing = self.repository("framing#result", Framing)
        self.challenge = self.repository("challenge#result", Challenge)
        self.thesis = self.repository("thesis#result", ThesisRound)
        self.plan = self.repository("picks#result", Plan)
        self.draft = self.repository("draft#result", Draft)
        self.edited_draft = self.repository("edit#result", Draft)
        self.review = self.repository("review#result", Review)
        self.base = self.repository("revision#base", Base)
        self.edit = self.repository("revision#edit", Edit)
        self.health = self.repository("health#", AlarmReading)
        self._defaults = self.repository("default#", Default)

    def repository(self, prefix: str, holds: type[V]) -> Repository[V]:
        return Repository(self._table, f"run#{self.id}", prefix, holds)

    @cached_property
    def run(self) -> Run:
        return self.frozen.need()

    @cached_property
    def sources(self) -> dict[str, Source]:
        return dict(self.pool.items())

    def evidence(self, source_ids: Iterable[str]) -> Evidence:
        return StoredEvidence(Documents(self._table), {s: self.sources[s].document for s in source_ids})

    def subjects(self) -> list[str]:
        """What each member is asked about, alone."""
        match self.run.kind:
            case "week":
                return list(self.sources)
            case "ask":
                return [WHOLE_RECORD]
            case "each":
                return [item.id for item in self.items.values()]
        assert_never(self.run.kind)

    def answered(self) -> set[str]:
        """Each "member#subject" that has an answer."""
        return {key for answers in (self.verdicts, self.positions, self.item_verdicts) for key, _ in answers.items()}

    def shortlisted(self) -> dict[str, Source]:
        """Best first."""
        return {article: self.sources[article] for article in self.shortlist.need().articles}

    def debated_evidence(self) -> Evidence:
        """What may be cited: a week's shortlist, or all of a question's documents."""
        shortlist = self.shortlist.get()
        return self.evidence(sorted(shortlist.articles if shortlist else self.sources))

    def evidence_for(self, dispute: Dispute) -> Evidence:
        """What its advocates see: its thread's sources, or all of a question's documents."""
        return self.evidence(sorted(dispute.articles if self.shortlist.get() else self.sources))

    def readable_evidence(self, source_ids: Iterable[str]) -> Evidence:
        """Without the stories that the model would read for no member: one would spoil any prompt that held it."""
        ids = list(source_ids)
        absent = (a for a in ids if all(self.absences.get(f"{judge.id}#{a}") for judge in self.run.panel.judges))
        return self.evidence(sorted(set(ids) - set(absent)))

    def unreviewed_draft(self) -> Draft:
        return self.edited_draft.get() or self.draft.need()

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
            parent = RunStore(self._table, parent).run.parent
        return Answers(self._table, f"run#{self.id}", ancestors, Runs(self._table).state(self.id).attempt)

    def defaults(self) -> list[Default]:
        return self._defaults.values()

    def note_default(self, stage: StageName, what: str, reason: str) -> None:
        self._defaults.put(Default(stage=stage, what=what, reason=reason), f"{stage}#{fingerprint(what, length=12)}")

    def inherit(self, parent: "RunStore", stages: Iterable[StageName]) -> None:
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
            departures=dict(self.departures.items()),
            sources=self.sources,
            evidence=self.evidence(self.sources),
            verdicts=self.verdicts.values(),
            first_verdicts=self.first_verdicts.values(),
            contenders=self.contenders.get(),
            absences=self.absences.values(),
            survey=self.survey(),
            positions=self.positions.values(),
            ranking=ranked(self.items.values(), self.item_verdicts.values(), self.run.panel),
            shortlist=self.shortlist.get() or Shortlist(),
            threads=self.threads.get() or Threads(),
            takes=self.takes.get() or QuickTakes(),
            framing=self.framing.need(),
            challenge=self.challenge.need(),
            thesis=self.thesis.need(),
            plan=self.plan.get() or Plan(),
            first_draft=self.unreviewed_draft(),
            review=self.review.need(),
            defaults=self.defaults(),
            spending=self.answers().ledger.values(),
            classification=self.classification.get() or Usage(),
            health=self.health.values(),
            edit=self.edit.get(),
        )
