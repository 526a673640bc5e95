"""Freeze an issue's next revision: a child run that inherits everything which the changes leave standing."""

from dataclasses import dataclass, field

from masthead import render
from masthead.domain.articles.article import Article
from masthead.domain.curation import revisions
from masthead.domain.curation.edits import EDIT_LIMIT, blocks, in_step
from masthead.domain.curation.marks import NOTE_LIMIT, Mark
from masthead.domain.curation.revisions import Base, Changes
from masthead.domain.errors import MastheadError
from masthead.domain.evaluation.shortlist import Seat, Shortlist, score
from masthead.domain.evidence.receipts import receipts
from masthead.domain.issue.draft import Draft, Edit, Sentence, numbered
from masthead.domain.issue.plan import Plan
from masthead.domain.record.record import Record
from masthead.domain.runs.pool import as_source, story_mark
from masthead.domain.runs.run import Directions, RunState, Source, StageName, run_id
from masthead.domain.values import Value, fingerprint
from masthead.steps.context import Context
from masthead.steps.curation.decide import finished_issue
from masthead.steps.curation.marks import known_article
from masthead.store.repository import Repository
from masthead.store.runs import RunStore

_DEBATE: tuple[StageName, ...] = ("evaluate", "close_reading", "shortlist", "threads", "takes", "framing", "challenge")


class _Claim(Value):
    """Which request a revision's number was given to."""

    request: str


def revise(context: Context, parent_id: str, changes: Changes, request: str | None = None) -> RunState:
    """Asking again with the same `request`, or for the same changes, gives the same child."""
    parent_state = finished_issue(context.runs.state(parent_id))
    parent = context.runs.open(parent_id)
    plan = _Plan(context, parent.record())
    plan.make(changes)

    request = request or fingerprint(parent_id, changes.model_dump_json(), *map(str, plan.changed.values()))
    number = _number(context, parent_state, request)
    child = context.runs.open(run_id(parent_state.panel, parent_state.date, parent_state.counter, number))
    if existing := context.runs.states.get(child.id):
        return existing
    plan.write(parent, child, changes.instruction)
    state = RunState(
        id=child.id,
        panel=parent_state.panel,
        date=parent_state.date,
        counter=parent_state.counter,
        revision=number,
        cutoff=parent_state.cutoff,
        frozen_at=parent_state.frozen_at,  # so that marks made since still carry to next week
    )
    return context.runs.states.update(lambda stored: stored or state, child.id)


def _number(context: Context, parent: RunState, request: str) -> int:
    claims = Repository(context.table, "runs", f"revision#{run_id(parent.panel, parent.date, parent.counter)}#", _Claim)
    number = 2
    while claims.update(lambda stored: stored or _Claim(request=request), f"{number:04}").request != request:
        number += 1
    return number


@dataclass
class _Plan:
    context: Context
    record: Record
    draft: Draft = field(init=False)
    picks: Plan = field(init=False)
    edit: Edit | None = field(init=False)
    changed: dict[str, Source] = field(default_factory=dict)  # new to the pool, or newly marked
    added: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.draft, self.picks, self.edit = self.record.draft, self.record.plan, self.record.edit

    @property
    def sources(self) -> dict[str, Source]:
        return {**self.record.sources, **self.changed}

    def make(self, changes: Changes) -> None:
        _refuse_unworkable(changes, self.record)
        if changes.markdown is not None:
            self._take_edit(changes.markdown)
        self.draft = revisions.settled(self.draft)
        before = self.picks
        if changes.late_marks:
            self._take_late_marks()
        for out, new in changes.swap:
            self.picks = revisions.swapped(
                self.picks, self._printed(out), self._put_in(known_article(self.context, new))
            )
        self.picks = revisions.dropped(self.picks, [self._printed(url) for url in changes.drop])
        self.draft = revisions.with_lead(self.draft, before, self.picks)
        self.draft = revisions.without_disputes_on(self.draft, before, self.picks)
        if changes.thesis:
            self.draft = revisions.with_thesis(self.draft, changes.thesis)
        same = (self.edit, self.picks) == (self.record.edit, self.record.plan)
        if same and not (changes.thesis or changes.instruction or self.stale):
            raise MastheadError(
                f"That changes nothing in {self.record.run.id}. Edit issue.md, or see `masthead revise --help`."
            )

    def write(self, parent: RunStore, child: RunStore, instruction: str | None) -> None:
        record = self.record
        # An instruction may bear on the thesis and the picks, so the moderator is asked about both again.
        child.inherit(parent, _DEBATE if instruction else (*_DEBATE, "thesis", "picks"))
        if not instruction:
            child.plan.put(self.picks)
        for source in self.changed.values():
            child.pool.put(source, source.id)
            child.departures.delete(source.id)
        seats = (
            Seat(score=score(self.sources[a], record.verdicts_on.get(a, ()), record.run.panel), reason="curator")
            for a in dict.fromkeys(self.added)
            if a not in record.shortlist.articles
        )
        child.shortlist.put(Shortlist(seats=(*record.shortlist.seats, *seats)))
        findings = tuple(finding for finding in record.review.findings if finding.applied)
        child.base.put(Base(draft=self.draft, findings=findings, stale=tuple(self.stale)))
        if self.edit:
            child.edit.put(self.edit)
        printed = {pick.article for pick in self.picks.printed}
        directions = Directions(
            dropped=self.picks.dropped,
            added=tuple(a for a in dict.fromkeys(self._insisted_on()) if a in printed),
            instruction=instruction,
        )
        child.frozen.put(record.run.model_copy(update={"id": child.id, "parent": parent.id, "directions": directions}))

    def _take_edit(self, markdown: str) -> None:
        record, printed = self.record, render.issue_markdown(self.record)
        if blocks(markdown) == blocks(printed):
            return
        if set(blocks(markdown)).isdisjoint(blocks(printed)):
            raise MastheadError(
                f"That file shares no paragraph with the issue.md of {record.run.id}. Give an edit of that."
            )
        evidence = {article: record.evidence[article] for article in record.shortlist.articles}

        def written(text: str) -> Sentence:
            [found] = receipts([text], evidence, record.run.panel.names)
            return Sentence(text=text, kind=found.kind, citations=found.citations, author="curator")

        draft = in_step(record.draft, printed, markdown, written)
        self.picks = revisions.as_edited(self.picks, draft, record.sources, markdown)
        printed_now = {pick.article for pick in self.picks.printed}
        kept = (s for s in draft.sections if not s.is_story or s.articles[0] in printed_now)
        reason = draft.no_conclusion or ("" if draft.thesis else "The curator took the thesis out.")
        retired = [*record.draft.sentences, *(finding.sentence for finding in record.review.findings)]
        self.draft = numbered(Draft(sections=tuple(kept), no_conclusion=reason), retired)
        self.edit = Edit(text=markdown.replace("\r\n", "\n"), draft=self.draft)

    def _take_late_marks(self) -> None:
        marks = self.context.marks.all()
        late = (article for article, mark in marks.items() if mark.at and mark.at > self.record.state.frozen_at)
        for article in filter(None, map(self.context.articles.get, late)):
            known = self._source_for(article)
            copies = {article.id, *((known.id, *known.copies) if known else ())}
            mark = story_mark(marks.get(copy, Mark()) for copy in sorted(copies))
            if known and mark != known.mark:
                self.changed[known.id] = known.model_copy(update={"mark": mark})
                self.stale += [known.id] * (mark.note not in ("", known.mark.note))
            elif not known and mark.up and article.document:
                self.changed[article.id] = as_source(article, mark)
        down = [source.id for source in self.changed.values() if source.mark.down]
        self.picks = revisions.marked_down(self.picks, down)
        wanted = {source.id for source in self.sources.values() if source.mark.up} | set(self._insisted_on())
        for source in [source for source in self.changed.values() if source.mark.up]:
            self.added.append(source.id)
            self.picks = revisions.admitted(self.picks, source.id, wanted, self.record.run.panel)

    def _insisted_on(self) -> list[str]:
        """The stories that the curator has put in, or written in."""
        edited = (s.articles[0] for s in self.draft.sections if s.is_story and s.has_curators_words)
        return [*self.record.run.directions.added, *self.added, *edited]

    def _source_for(self, article: Article) -> Source | None:
        """A reprint stands for its story."""
        return next((source for source in self.sources.values() if source.story == article.story), None)

    def _printed(self, url: str) -> str:
        source = self._source_for(known_article(self.context, url))
        if source is None or source.id not in [pick.article for pick in self.picks.printed]:
            raise MastheadError(f"{url} is not in the issue. `masthead why {url}` says where it went.")
        return source.id

    def _put_in(self, article: Article) -> str:
        if (source := self._source_for(article)) is None:
            if article.document is None:
                raise MastheadError(f"{article.url} has no text, so nothing about it could be cited. Choose another.")
            source = self.changed[article.id] = as_source(article, self.context.marks.on(article.id))
        self.added.append(source.id)
        return source.id


def _refuse_unworkable(changes: Changes, record: Record) -> None:
    if changes.markdown is not None and not 0 < len(changes.markdown.strip().encode()) <= EDIT_LIMIT:
        raise MastheadError(
            f"An edited issue must have from 1 to {EDIT_LIMIT:,} bytes. Check that it is the right file."
        )
    if max(len(changes.thesis or ""), len(changes.instruction or "")) > NOTE_LIMIT:
        raise MastheadError(f"A thesis or an instruction may have {NOTE_LIMIT:,} characters. Shorten it.")
    if changes.instruction and record.run.models.provisional:
        raise MastheadError(
            "This issue was made without a language model, so nothing can follow an instruction. "
            "Edit issue.md and revise with that."
        )
