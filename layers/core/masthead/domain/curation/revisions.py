"""The curator's last word: what a revision changes in the picks and the draft, and what it leaves alone."""

from collections.abc import Collection, Iterable, Mapping

from masthead.domain.debate.thesis import Claim
from masthead.domain.issue.draft import Draft, Section, SectionKind
from masthead.domain.issue.plan import DROPPED, Plan, PlannedPiece
from masthead.domain.issue.review import Finding, overturned, without_subject
from masthead.domain.issue.sections import opinion
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import Source
from masthead.domain.values import Value

MARKED_DOWN = "The curator marked it down."


class Changes(Value):
    """What the curator asks for. Stories are given by address."""

    markdown: str | None = None
    thesis: str | None = None
    drop: tuple[str, ...] = ()
    swap: tuple[tuple[str, str], ...] = ()  # out, in
    late_marks: bool = False
    instruction: str | None = None


class Base(Value):
    """What a revision starts from: the draft that the curator read, and the review that it had."""

    draft: Draft
    findings: tuple[Finding, ...] = ()
    stale: tuple[str, ...] = ()  # stories to write again, because they have a new note

    def piece(self, planned: PlannedPiece, title: str) -> Section | None:
        """What was written on these stories in this shape. The curator's words follow their stories anywhere."""
        pieces = [s for s in self.draft.sections if s.is_story and set(s.articles) == set(planned.articles)]
        kept = [piece for piece in pieces if piece.kind == planned.kind or piece.has_curators_words]
        best = min(kept, key=lambda piece: (piece.kind != planned.kind, piece.title != title), default=None)
        return best.moved_to(planned.kind, planned.section, title) if best else None

    def must_rewrite(self, piece: Section, instructed: bool) -> bool:
        stale = any(article in self.stale for article in piece.articles)
        return (stale or instructed) and not piece.has_curators_words

    def sections(self, *kinds: SectionKind) -> list[Section]:
        return [section for section in self.draft.sections if section.kind in kinds]

    @property
    def thesis(self) -> Claim | None:
        cited = tuple(citation for sentence in self.draft.part("thesis") for citation in sentence.citations)
        return Claim(text=self.draft.thesis, citations=cited) if self.draft.thesis else None

    @property
    def retired(self) -> list[str]:
        """Sentence ids that a new sentence must not take."""
        return [*self.draft.sentences, *(finding.sentence for finding in self.findings)]


def settled(draft: Draft) -> Draft:
    """The curator has read these sentences and let them stand, so no later review changes them."""
    update = {"settled": True}
    draft = draft.edited(lambda paragraph: [sentence.model_copy(update=update) for sentence in paragraph.sentences])
    return draft.model_copy(update={"sections": tuple(section.model_copy(update=update) for section in draft.sections)})


def with_thesis(draft: Draft, text: str) -> Draft:
    """The curator's own thesis. The objection and the subject line were about another, and go."""
    bare = overturned(draft, reason="")
    own = opinion("thesis", text, author="curator")
    sections = (s.model_copy(update={"paragraphs": own}) if s.kind == "thesis" else s for s in bare.sections)
    return bare.model_copy(update={"sections": tuple(sections)})


def with_lead(draft: Draft, before: Plan, after: Plan) -> Draft:
    """A subject line that was written for another lead goes."""
    return (
        draft
        if [p.articles for p in before.pieces[:1]] == [p.articles for p in after.pieces[:1]]
        else without_subject(draft)
    )


def without_disputes_on(draft: Draft, before: Plan, after: Plan) -> Draft:
    """A story that the curator has just taken out must not live on under "Where the panel split"."""
    gone = {p.article for p in before.printed if p.article not in after.articles}
    kept = (s for s in draft.sections if s.kind != "split" or gone.isdisjoint(s.articles) or s.has_curators_words)
    return draft.model_copy(update={"sections": tuple(kept)})


def dropped(plan: Plan, articles: Collection[str]) -> Plan:
    """A piece goes on with the stories that it has left. Nothing takes a dropped story's place unasked."""
    gone = [article for article in plan.articles if article in articles]
    return plan.rearranged(_without(plan, gone), dict.fromkeys(gone, DROPPED), dropped=gone)


def marked_down(plan: Plan, articles: Collection[str]) -> Plan:
    gone = [article for article in plan.articles if article in articles]
    return plan.rearranged(_without(plan, gone), dict.fromkeys(gone, MARKED_DOWN))


def swapped(plan: Plan, out: str, new: str) -> Plan:
    """One story takes another's place. If both are in the issue, they change places."""
    return plan.rearranged(_traded(plan, {out: new, new: out}), {out: DROPPED}, dropped=[out])


def admitted(plan: Plan, article: str, wanted: Collection[str], panel: Panel) -> Plan:
    """A story marked up late joins the last section, in place of the panel's last find there if that is full.

    What the curator `wanted` never gives way, and what they dropped does not come back.
    """
    if article in plan.articles or article in plan.dropped:
        return plan
    section = next((s for s in reversed(panel.layout) if s.kind != "column"), panel.layout[-1])
    there = [piece for piece in plan.pieces if piece.section == section.key]
    finds = [piece for piece in there if not any(story in wanted for story in piece.articles)]
    new = PlannedPiece.of(section, [article])
    if not finds or len(there) < section.most:
        return plan.rearranged((*plan.pieces, new))
    why = dict.fromkeys(finds[-1].articles, "It gave way to a story that the curator marked up.")
    return plan.rearranged((new if piece is finds[-1] else piece for piece in plan.pieces), why)


def as_edited(plan: Plan, draft: Draft, sources: Mapping[str, Source], markdown: str) -> Plan:
    """The plan of an edited issue: in its order, less the pieces of which neither words nor link are left."""
    pieces = [section for section in draft.sections if section.is_story]
    left = [a for s in pieces for a in s.articles if s.paragraphs or sources[a].url in markdown]
    plan = dropped(plan, set(plan.articles) - set(left))
    return plan.rearranged(sorted(plan.pieces, key=lambda piece: left.index(piece.articles[0])))


def _without(plan: Plan, gone: Collection[str]) -> Iterable[PlannedPiece]:
    for piece in plan.pieces:
        left = tuple(article for article in piece.articles if article not in gone)
        yield piece if left == piece.articles else piece.about(left)


def _traded(plan: Plan, trade: Mapping[str, str]) -> Iterable[PlannedPiece]:
    for piece in plan.pieces:
        now = tuple(trade.get(article, article) for article in piece.articles)
        yield piece if now == piece.articles else piece.about(now)
