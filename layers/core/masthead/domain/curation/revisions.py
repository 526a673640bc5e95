"""The curator's last word: what a revision changes in the picks and the draft, and what it leaves alone."""

from collections.abc import Collection, Iterable, Mapping

from masthead.domain.debate.thesis import Claim
from masthead.domain.issue.draft import Draft, Section, SectionKind
from masthead.domain.issue.picks import READING_STACK, Pick, Picks
from masthead.domain.issue.review import Finding, overturned, without_subject
from masthead.domain.issue.sections import opinion
from masthead.domain.panel.panel import Rules
from masthead.domain.runs.run import Source
from masthead.domain.values import Value

DROPPED = "The curator dropped it."
MARKED_DOWN = "The curator marked it down."
PUT_IN = "The curator put it in."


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

    def story(self, article: str, kind: SectionKind, title: str) -> Section | None:
        """The story's piece of this shape. One that has the curator's words in it follows the story anywhere."""
        pieces = [section for section in self.draft.sections if section.is_story and section.articles[0] == article]
        same = next((piece for piece in pieces if (piece.kind, piece.title) == (kind, title)), None)
        if same or len(pieces) != 1 or not pieces[0].has_curators_words:
            return same
        return pieces[0].model_copy(update={"kind": kind, "title": title})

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


def with_lead(draft: Draft, before: Picks, after: Picks) -> Draft:
    """A subject line that was written for another lead goes."""
    return draft if before.picks[:1] == after.picks[:1] else without_subject(draft)


def without_disputes_on(draft: Draft, before: Picks, after: Picks) -> Draft:
    """A story that the curator has just taken out must not live on under "Where the panel split"."""
    gone = {p.article for p in before.printed if after.left_out.get(p.article) in (DROPPED, MARKED_DOWN)}
    kept = (s for s in draft.sections if s.kind != "split" or gone.isdisjoint(s.articles) or s.has_curators_words)
    return draft.model_copy(update={"sections": tuple(kept)})


def dropped(picks: Picks, articles: Collection[str], why: str = DROPPED) -> Picks:
    """Nothing takes a dropped story's place unless the curator says what."""
    gone = {pick.article for pick in picks.printed if pick.article in articles}
    return picks.model_copy(
        update={
            "picks": tuple(pick for pick in picks.picks if pick.article not in gone),
            "columns": tuple(pick for pick in picks.columns if pick.article not in gone),
            "left_out": picks.left_out | dict.fromkeys(sorted(gone), why),
        }
    )


def swapped(picks: Picks, out: str, new: str) -> Picks:
    """One story takes another's place. If both are in the issue, they change places."""
    both_run = any(pick.article == new for pick in picks.printed)
    trade = {out: new, new: out}

    def traded(group: Iterable[Pick]) -> tuple[Pick, ...]:
        return tuple(
            Pick(article=trade[pick.article], section=pick.section, reason=PUT_IN) if pick.article in trade else pick
            for pick in group
        )

    left_out = {article: why for article, why in picks.left_out.items() if article != new}
    left_out |= {} if both_run else {out: DROPPED}
    update = {"picks": traded(picks.picks), "columns": traded(picks.columns), "left_out": left_out}
    return picks.model_copy(update=update)


def admitted(picks: Picks, article: str, wanted: Collection[str], rules: Rules) -> Picks:
    """A story marked up late joins the reading stack, in place of the panel's last find if the issue is full.

    What the curator `wanted` never gives way, and what they dropped does not come back.
    """
    if any(pick.article == article for pick in picks.printed) or picks.left_out.get(article) == DROPPED:
        return picks
    finds = [p.article for p in picks.picks if p.section == READING_STACK and p.article not in wanted]
    if finds and len(picks.picks) >= rules.deep_dives + rules.reading_stack:
        traded = swapped(picks, finds[-1], article)
        gave_way = {finds[-1]: "It gave way to a story that the curator marked up."}
        return traded.model_copy(update={"left_out": traded.left_out | gave_way})
    left_out = {other: why for other, why in picks.left_out.items() if other != article}
    pick = Pick(article=article, section=READING_STACK, reason=PUT_IN)
    return picks.model_copy(update={"picks": (*picks.picks, pick), "left_out": left_out})


def as_edited(picks: Picks, draft: Draft, sources: Mapping[str, Source], markdown: str) -> Picks:
    """The picks of an edited issue: in its order, less the stories of which neither words nor link are left."""
    stories = [section for section in draft.sections if section.is_story]
    left = [s.articles[0] for s in stories if s.paragraphs or sources[s.articles[0]].url in markdown]
    picks = dropped(picks, {pick.article for pick in picks.printed} - set(left))
    return picks.model_copy(update={"picks": tuple(sorted(picks.picks, key=lambda pick: left.index(pick.article)))})
