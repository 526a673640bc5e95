"""Freeze an issue's next revision: a child run that inherits everything which the changes leave standing."""

from dataclasses import dataclass, field

from masthead import render
from masthead.domain.articles.addresses import canonical, is_web
from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import NOTE_LIMIT, Mark
from masthead.domain.curation import revisions
from masthead.domain.curation.edits import Edit, refuse_unworkable, shared_with
from masthead.domain.curation.in_step import Alignment
from masthead.domain.curation.paragraphs import bare, links, prose
from masthead.domain.curation.revisions import Base, Changes
from masthead.domain.errors import MastheadError
from masthead.domain.evaluation.shortlist import Seat, Shortlist, score
from masthead.domain.evidence.prose import Sentence
from masthead.domain.evidence.receipts import receipts
from masthead.domain.issue.draft import Draft, numbered
from masthead.domain.issue.plan import Plan
from masthead.domain.record.record import Record
from masthead.domain.runs.current import last_chosen
from masthead.domain.runs.pool import as_source, story_mark
from masthead.domain.runs.run import Directions, RunState, Source, StageName, run_id
from masthead.domain.values import Value, fingerprint
from masthead.domain.voice.rewordings import Rewording, net_rewordings
from masthead.steps.context import Context
from masthead.steps.curation.issues import current_revision, finished_issue
from masthead.steps.curation.marks import known_article
from masthead.steps.curation.working_text import hand_over, has_saved_edits, save_onto
from masthead.store.repository import Repository
from masthead.store.runs import RunStore

_DEBATE: tuple[StageName, ...] = ("evaluate", "close_reading", "shortlist", "threads", "takes", "framing", "challenge")


class _Claim(Value):
    """Which request a revision's number was given to."""

    request: str


def revise(context: Context, parent_id: str, changes: Changes, request: str | None = None) -> RunState:
    """The revision has the saved text's edits too. The same `request` gives the same child; without one, so do the
    same changes, until that child is finished."""
    parent_state = finished_issue(context.runs.state(parent_id))
    if request and (existing := _asked_before(context, parent_state, request)):
        return existing
    parent = context.runs.open(parent_id)
    plan = _Revision(context, parent.record())
    plan.make(changes)

    current = str(last_chosen(current_revision(context, parent_id)))
    asked = changes.model_dump_json(), plan.text, *map(str, plan.changed.values())
    number = _number(context, parent_state, request or fingerprint(parent_id, current, *asked))
    child = context.runs.open(run_id(parent_state.panel, parent_state.date, parent_state.counter, number))
    if context.runs.states.get(child.id):
        hand_over(context, parent_state, child.id)
        return context.runs.change(child.id, revised_at=context.now())
    plan.write(parent, child, changes)
    hand_over(context, parent_state, child.id)
    state = RunState(
        id=child.id,
        panel=parent_state.panel,
        date=parent_state.date,
        counter=parent_state.counter,
        revision=number,
        cutoff=parent_state.cutoff,
        frozen_at=parent_state.frozen_at,  # so that marks made since still carry to next week
        revised_at=context.now(),
    )
    return context.runs.states.update(lambda stored: stored or state, child.id)


def with_edits(context: Context, run_id: str) -> RunState:
    """The revision itself or, if edits are waiting, one that has them and has yet to be run."""
    state = context.runs.state(run_id)
    return revise(context, run_id, Changes()) if has_saved_edits(context, state) else state


def _claims(context: Context, parent: RunState) -> Repository[_Claim]:
    return Repository(context.table, "runs", f"revision#{parent.first_run}#", _Claim)


def _asked_before(context: Context, parent: RunState, request: str) -> RunState | None:
    numbers = (int(key) for key, claim in _claims(context, parent).items() if claim.request == request)
    return next((context.runs.states.get(run_id(parent.panel, parent.date, parent.counter, n)) for n in numbers), None)


def _number(context: Context, parent: RunState, request: str) -> int:
    claims, number = _claims(context, parent), 2
    while claims.update(lambda stored: stored or _Claim(request=request), f"{number:04}").request != request:
        number += 1
    return number


@dataclass
class _Revision:
    """A revision while it is being made up."""

    context: Context
    record: Record  # its parent's
    text: str = field(init=False)
    draft: Draft = field(init=False)
    picks: Plan = field(init=False)
    edit: Edit | None = field(init=False)
    changed: dict[str, Source] = field(default_factory=dict)  # new to the pool, or newly marked
    added: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)

    @property
    def sources(self) -> dict[str, Source]:
        return {**self.record.sources, **self.changed}

    def make(self, changes: Changes) -> None:
        _refuse_unworkable(changes, self.record)
        record, printed = self.record, render.issue_markdown(self.record)
        working = save_onto(self.context, record.state, printed, changes.markdown or printed)
        self.text, self.draft, self.picks = working.text, revisions.settled(record.draft), record.plan
        rewordings = record.edit.rewordings if record.edit else ()
        self.edit = Edit(text=printed, draft=self.draft, rewordings=rewordings) if record.edit else None
        if working.unrevised:
            self._take_edit(printed, rewordings)
        before = self.picks
        if changes.late_marks:
            self._take_late_marks()
        self._rearrange(changes)
        self.draft = revisions.with_plan(self.draft, before, self.picks)
        if changes.thesis:
            self.draft = revisions.with_thesis(self.draft, changes.thesis)
        if not (working.unrevised or self.picks != record.plan or changes.thesis or changes.instruction or self.stale):
            raise MastheadError(
                f"That changes nothing in {record.run.id}. Edit issue.md, or see `masthead revise --help`."
            )

    def write(self, parent: RunStore, child: RunStore, changes: Changes) -> None:
        record, instruction = self.record, changes.instruction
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
        findings = tuple(f for f in record.review.findings if f.applied or f.sentence in self.draft.sentences)
        child.base.put(Base(draft=self.draft, findings=findings, stale=tuple(self.stale)))
        if self.edit:
            child.edit.put(revisions.guarding(self.edit, self.picks, new_thesis=bool(changes.thesis)))
        directions = Directions(
            dropped=self.picks.dropped,
            added=tuple(a for a in dict.fromkeys(self._insisted_on()) if a in self.picks.articles),
            instruction=instruction,
        )
        child.frozen.put(record.run.revised_as(child.id, directions))

    def _take_edit(self, printed: str, earlier: tuple[Rewording, ...]) -> None:
        record, text = self.record, self.text
        evidence = {article: record.evidence[article] for article in record.shortlist.articles}

        def written(words: str) -> Sentence:
            [found] = receipts([words], evidence, record.run.panel.names)
            return Sentence(text=words, kind=found.kind, citations=found.citations, author="curator")

        alignment = Alignment(self.draft, printed, text)
        linked, listed = (self._linked_in(part) for part in (text, alignment.around_the_prose()))
        self.picks, draft = revisions.as_edited(self.picks, alignment.draft(written), linked, listed)
        reason = draft.no_conclusion or ("" if draft.thesis else "The curator took the thesis out.")
        retired = [*record.draft.sentences, *(finding.sentence for finding in record.review.findings)]
        self.draft = numbered(Draft(sections=draft.sections, no_conclusion=reason), retired)
        typed = tuple(place for place, paragraph in enumerate(bare(text)) if paragraph not in set(bare(printed)))
        rewordings = net_rewordings((*earlier, *alignment.rewordings()))
        self.edit = Edit(text=text, draft=self.draft, guarded=typed, rewordings=rewordings)

    def _linked_in(self, markdown: str) -> set[str]:
        """A story with no address on the web is known by its title."""
        addresses, wording = set(map(canonical, links(markdown))), prose(markdown)
        return {
            source.id
            for source in self.sources.values()
            if (canonical(source.url) in addresses if is_web(source.url) else source.title in wording)
        }

    def _rearrange(self, changes: Changes) -> None:
        for out, new in changes.swap:
            leaving = self._printed(out)
            self.picks = revisions.swapped(self.picks, leaving, self._put_in(known_article(self.context, new)))
        pieces = (revisions.piece_with(self.picks, self._printed(url)) for url in changes.drop_pieces)
        gone = [*map(self._printed, changes.drop), *(article for piece in pieces for article in piece.articles)]
        self.picks = revisions.dropped(self.picks, gone)
        self.picks = revisions.reordered(self.picks, [self._printed(url) for url in changes.order])

    def _take_late_marks(self) -> None:
        marks = self.context.marks.all()
        late = (article for article, mark in marks.items() if mark.at and mark.at > self.record.state.frozen_at)
        for article in filter(None, map(self.context.articles.get, late)):
            known = self._source_for(article)
            copies = {article.id, *((known.id, *known.copies) if known else ())}
            mark = story_mark(marks.get(copy, Mark()) for copy in sorted(copies))
            if known and mark != known.mark:
                self.changed[known.id] = known.marked(mark)
                if mark.note not in ("", known.mark.note):
                    self.stale.append(known.id)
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
        edited = (a for s in self.draft.sections if s.is_story and s.has_curators_words for a in s.articles)
        return [*self.record.run.directions.added, *self.added, *edited]

    def _source_for(self, article: Article) -> Source | None:
        """A reprint stands for its story."""
        return next((source for source in self.sources.values() if source.story == article.story), None)

    def _printed(self, url: str) -> str:
        source = self._source_for(known_article(self.context, url))
        if source is None or source.id not in self.picks.articles:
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
    if changes.markdown is not None:
        refuse_unworkable(changes.markdown)
        if not shared_with(changes.markdown, render.issue_markdown(record)):
            raise MastheadError(f"That shares no paragraph with the issue.md of {record.run.id}. Give an edit of that.")
    if max(len(changes.thesis or ""), len(changes.instruction or "")) > NOTE_LIMIT:
        raise MastheadError(f"A thesis or an instruction may have {NOTE_LIMIT:,} characters. Shorten it.")
    if changes.instruction and record.run.models.provisional:
        raise MastheadError(
            "This issue was made without a language model, so nothing can follow an instruction. "
            "Edit issue.md and revise with that."
        )
