"""The curator's last word: what a revision changes in the picks and the draft, and what it leaves alone."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from masthead.domain.curation.edits import Edit
from masthead.domain.curation.in_step import holds
from masthead.domain.curation.paragraphs import bare
from masthead.domain.debate.thesis import Claim
from masthead.domain.evidence.prose import Paragraph, Sentence
from masthead.domain.issue.draft import Draft, Section, SectionKind, pruned
from masthead.domain.issue.plan import DROPPED, Plan, PlannedPiece
from masthead.domain.issue.review import Finding, overturned, without_subject
from masthead.domain.issue.sections import opinion
from masthead.domain.panel.panel import Panel
from masthead.domain.values import Value

MARKED_DOWN = "The curator marked it down."


class Changes(Value):
    """What the curator asks for, beside the edits in their saved text. Stories and pieces are given by address."""

    markdown: str | None = None  # an edit of the revision's own text
    thesis: str | None = None
    drop: tuple[str, ...] = ()
    drop_pieces: tuple[str, ...] = ()  # each by any one of its stories
    swap: tuple[tuple[str, str], ...] = ()  # out, in
    order: tuple[str, ...] = ()  # pieces that are to take one another's places, in this order
    late_marks: bool = False
    instruction: str | None = None


class Base(Value):
    """What a revision starts from: the draft that the curator read, and the review that it had."""

    draft: Draft
    findings: tuple[Finding, ...] = ()
    stale: tuple[str, ...] = ()  # stories to write again, because they have a new note

    def piece(self, planned: PlannedPiece, title: str) -> Section | None:
        """The piece on these stories, if it has this shape. One with the curator's words in it goes anywhere."""
        pieces = [s for s in self.draft.sections if s.is_story and set(s.articles) == set(planned.articles)]
        fitting = [s for s in pieces if s.kind == planned.kind and (s.kind != "column" or s.title == title)]
        fitting.sort(key=lambda section: section.key != planned.section)
        found = next(iter(fitting or [section for section in pieces if section.has_curators_words]), None)
        return found.moved_to(planned.kind, planned.section, title) if found else None

    def must_rewrite(self, piece: Section, instructed: bool) -> bool:
        return (instructed or not set(self.stale).isdisjoint(piece.articles)) and not piece.has_curators_words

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
    return draft.with_sections(section.as_settled() for section in draft.sections)


def with_thesis(draft: Draft, text: str) -> Draft:
    """The curator's own thesis. The objection and the subject line were about another, and go."""
    rest = overturned(draft, reason="")
    own = opinion("thesis", text, author="curator")
    return rest.with_sections(s.with_paragraphs(own) if s.kind == "thesis" else s for s in rest.sections)


def guarding(edit: Edit, plan: Plan, *, new_thesis: bool) -> Edit:
    """What the curator has just typed is never taken out. Their earlier words go only with what they take out."""
    staying = (
        section
        for section in edit.draft.sections
        if not (section.is_story and set(section.articles).isdisjoint(plan.articles))
        and not (section.kind == "thesis" and new_thesis)
    )
    theirs = [sentence for section in staying for sentence in section.sentences if sentence.author == "curator"]
    places = (place for place, text in enumerate(bare(edit.text)) if any(holds(text, s) for s in theirs))
    guarded = tuple(sorted({*edit.guarded, *places}))
    return Edit(text=edit.text, draft=edit.draft, guarded=guarded, rewordings=edit.rewordings)


def with_plan(draft: Draft, before: Plan, after: Plan) -> Draft:
    """What spoke of the old plan goes: a subject line for another lead, and what was said of a story that is now out.

    The thesis stays, as does any paragraph with the curator's words in it.
    """
    gone = set(before.articles) - set(after.articles)
    has_new_lead = [piece.articles for piece in before.pieces[:1]] != [piece.articles for piece in after.pieces[:1]]
    if has_new_lead or any(cites(line, gone) for line in (*draft.part("subject"), *draft.part("preview"))):
        draft = without_subject(draft)
    kept = (s for s in draft.sections if s.kind != "split" or gone.isdisjoint(s.articles) or s.has_curators_words)
    return _opening_without(draft.with_sections(kept), gone)


def cites(sentence: Sentence, articles: Collection[str]) -> bool:
    return any(citation.article in articles for citation in sentence.citations)


def _opening_without(draft: Draft, gone: Collection[str]) -> Draft:
    """What is left of a paragraph is no longer what the curator read, so the edit and the review see it again."""

    def reopened(paragraph: Paragraph) -> Sequence[Sentence]:
        sentences = paragraph.sentences
        is_theirs = any(sentence.author == "curator" for sentence in sentences)
        if paragraph.part != "opening" or is_theirs or not any(cites(sentence, gone) for sentence in sentences):
            return sentences
        return [Sentence.model_validate(dict(sentence) | {"settled": False}) for sentence in sentences]

    draft = draft.edited(reopened)
    for sentence in draft.part("opening"):
        if cites(sentence, gone) and not sentence.untouchable:
            draft = pruned(draft, sentence.id)
    return draft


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


def reordered(plan: Plan, articles: Sequence[str]) -> Plan:
    """The pieces with these stories take one another's places, and so their sections, in this order."""
    places = list(dict.fromkeys(plan.pieces.index(piece_with(plan, article)) for article in articles))
    pieces = list(plan.pieces)
    for place, origin in zip(sorted(places), places, strict=True):
        slot, piece = plan.pieces[place], plan.pieces[origin]
        pieces[place] = piece if slot.section == piece.section else slot.about(piece.articles, piece.angle)
    return plan.rearranged(pieces)


def piece_with(plan: Plan, article: str) -> PlannedPiece:
    return next(piece for piece in plan.pieces if article in piece.articles)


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


def as_edited(plan: Plan, draft: Draft, linked: Collection[str], listed: Collection[str]) -> tuple[Plan, Draft]:
    """The plan and the draft less what the curator cut from the text, and in the draft's order.

    A piece is cut when its words are gone and no story of it is still `listed` by a bare link. One story of several
    is cut when it is no longer `linked` anywhere.
    """
    sections, pieces = [], []
    for section in draft.sections:
        if not section.is_story:
            sections.append(section)
        elif section.paragraphs or not set(listed).isdisjoint(section.articles):
            left = tuple(article for article in section.articles if article in linked) or section.articles
            planned = max(plan.pieces, key=lambda piece: _fit(piece, section))
            sections.append(section if left == section.articles else _about(section, left))
            pieces.append(planned if left == section.articles else planned.about(left))
    gone = set(plan.articles) - {article for piece in pieces for article in piece.articles}
    cut = [article for article in plan.articles if article in gone]
    return plan.rearranged(pieces, dict.fromkeys(cut, DROPPED), dropped=cut), draft.with_sections(sections)


def _fit(piece: PlannedPiece, section: Section) -> tuple[bool, bool, bool]:
    return piece.articles[0] in section.articles, piece.kind == section.kind, piece.section == section.key


def _about(piece: Section, articles: tuple[str, ...]) -> Section:
    return Section.model_validate(dict(piece) | {"articles": articles})


def _without(plan: Plan, gone: Collection[str]) -> Iterable[PlannedPiece]:
    for piece in plan.pieces:
        yield piece.narrowed_to(article for article in piece.articles if article not in gone)


def _traded(plan: Plan, trade: Mapping[str, str]) -> Iterable[PlannedPiece]:
    for piece in plan.pieces:
        now = tuple(trade.get(article, article) for article in piece.articles)
        yield piece if now == piece.articles else piece.about(now)
