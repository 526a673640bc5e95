"""Which pieces run. The moderator plans them; these rules have the last word, after the curator."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from masthead.domain.debate.threads import Thread, together
from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.panel.sections import SectionSetting
from masthead.domain.runs.pairs import MOST_IN_A_PIECE, groups_by_story
from masthead.domain.runs.run import Run, Source

NO_ROOM = "Other stories were preferred."


def may_lead(source: Source, survey: Survey, run: Run) -> bool:
    """A theme that led lately leads again only if it is breaking or the curator wants it."""
    theme = survey.theme(source)
    tired = theme in survey.renamed or theme.casefold() in {name.casefold() for name in run.memory.tired_themes}
    return not tired or source.breaking or source.mark.up or run.directions.instruction is not None


@dataclass(frozen=True)
class Candidates:
    """The shortlisted stories that may run, and what the rules need to know of them."""

    sources: Mapping[str, Source]  # best first
    verdicts: Mapping[str, Sequence[Verdict]]
    survey: Survey
    run: Run

    @cached_property
    def pairs(self) -> dict[str, tuple[str, ...]]:
        return groups_by_story(self.sources)

    @cached_property
    def must_run(self) -> list[str]:
        return [article for article in self.sources if article in self.run.directions.added or article in self.pairs]

    @cached_property
    def marked(self) -> list[str]:
        return [source.id for source in self.sources.values() if source.mark.up]

    def are_wanted(self, articles: Iterable[str]) -> bool:
        return any(article in self.marked or article in self.must_run for article in articles)

    def may_lead(self, articles: Iterable[str]) -> bool:
        return any(may_lead(self.sources[article], self.survey, self.run) for article in articles)

    def is_unwelcome(self, article: str) -> bool:
        """More members objected to it than backed it, and the curator did not ask for it."""
        objectors = sum(verdict.objects for verdict in self.verdicts[article])
        backers = sum(verdict.backs for verdict in self.verdicts[article])
        return objectors > backers and not self.are_wanted([article])

    def warmth(self, member: str | None, article: str) -> tuple[int, int]:
        return next((verdict.warmth for verdict in self.verdicts[article] if verdict.member == member), (0, 0))


@dataclass
class RunningOrder:
    """An issue's pieces, as they are taken in one by one."""

    candidates: Candidates
    pieces: list[PlannedPiece] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    breaches: list[str] = field(default_factory=list)  # what had to be put right, in words for the planner

    @property
    def articles(self) -> list[str]:
        return [article for piece in self.pieces for article in piece.articles]

    def has_room(self, section: SectionSetting) -> bool:
        return sum(piece.section == section.key for piece in self.pieces) < section.most

    def take(self, piece: PlannedPiece) -> None:
        candidates = self.candidates
        free = [a for a in piece.articles if a in candidates.sources and a not in self.articles]
        articles = together(free, candidates.pairs)
        if set(articles) != set(piece.articles):
            self.breaches.append(
                f"the piece on {', '.join(piece.articles)} cannot stand: a piece has at most {MOST_IN_A_PIECE} of the "
                "stories listed, a story runs once, and a pair runs together"
            )
        if not articles:
            return
        section = candidates.run.panel.section(piece.section)
        if not self.has_room(section):
            self.breaches.append(f"{section.key} has room for {section.most}")
            self.left_out |= dict.fromkeys(articles, NO_ROOM)
        elif cap := self._cap_reached(articles):
            self.breaches.append(f"the piece on {articles[0]} is over a cap. {cap}")
            self.left_out |= dict.fromkeys(articles, cap)
        else:
            self.pieces.append(piece.narrowed_to(articles))

    def close(self) -> "RunningOrder":
        """Seat what the curator is owed, which is all that is ever added, and settle the lead."""
        candidates = self.candidates
        for article in candidates.must_run:
            self._seat(article, f"{article} must run")
        owed = candidates.run.panel.rules.curator_picks
        for article in candidates.marked:
            if len(set(candidates.marked) & set(self.articles)) < owed:
                self._seat(article, f"run {min(owed, len(candidates.marked))} of the stories that are marked up")
        keys = [section.key for section in candidates.run.panel.layout]
        self.pieces.sort(key=lambda piece: keys.index(piece.section))
        self._lead_with_a_fresh_theme()
        return self

    def _cap_reached(self, articles: Sequence[str]) -> str | None:
        """A piece counts by its main story. One that holds a story of the curator's is neither capped nor counted."""
        candidates, rules = self.candidates, self.candidates.run.panel.rules
        if candidates.are_wanted(articles):
            return None
        main = candidates.sources[articles[0]]
        others = [candidates.sources[p.articles[0]] for p in self.pieces if not candidates.are_wanted(p.articles)]
        theme = candidates.survey.theme(main)
        if sum(candidates.survey.theme(other).casefold() == theme.casefold() for other in others) >= rules.per_theme:
            return f"The issue already has its share of the theme “{theme}” (the rule per_theme)."
        if sum(other.publisher == main.publisher for other in others) >= rules.per_publisher:
            return f"The issue already has its share from {main.publisher} (the rule per_publisher)."
        return None

    def _seat(self, article: str, breach: str) -> None:
        """In the last section that has room, or else in place of the panel's last find."""
        if article in self.articles:
            return
        articles = together([article], self.candidates.pairs)
        sections = [section for section in self.candidates.run.panel.layout if section.kind != "column"]
        finds = [p for p in self.pieces if p.kind != "column" and not self.candidates.are_wanted(p.articles)]
        if roomy := [section for section in sections if self.has_room(section)]:
            self.pieces.append(PlannedPiece.of(roomy[-1], articles))
        elif finds:
            self.pieces[self.pieces.index(finds[-1])] = finds[-1].about(articles)
            self.left_out |= dict.fromkeys(finds[-1].articles, "It gave way to a story that the curator marked up.")
        else:
            return
        self.breaches.append(breach)

    def _lead_with_a_fresh_theme(self) -> None:
        """A story never leaves or enters a topical section to do so."""
        sections = [self.candidates.run.panel.section(piece.section) for piece in self.pieces]
        free = (
            piece
            for piece, section in zip(self.pieces, sections, strict=True)
            if section == sections[0] or not (section.about or sections[0].about)
        )
        fresh = next((piece for piece in free if self.candidates.may_lead(piece.articles)), None)
        if fresh and fresh is not (lead := self.pieces[0]):
            self.breaches.append(f"the piece on {lead.articles[0]} may not lead")
            self.pieces[self.pieces.index(fresh)] = fresh.about(lead.articles, lead.angle)
            self.pieces[0] = lead.about(fresh.articles, fresh.angle)


def held_to_the_rules(planned: Iterable[PlannedPiece], candidates: Candidates) -> RunningOrder:
    order = RunningOrder(candidates)
    for piece in planned:
        order.take(piece)
    return order.close()


def usual_order(
    threads: Iterable[Thread],
    candidates: Candidates,
    sections_for: Callable[[Sequence[str]], Sequence[SectionSetting]] | None = None,
) -> RunningOrder:
    """With no plan, the threads fill the sections in turn, and each column takes its member's favourite of the rest."""
    order, layout = RunningOrder(candidates), candidates.run.panel.layout
    order.left_out = {
        article: "More members objected to it than backed it."
        for article in candidates.sources
        if candidates.is_unwelcome(article)
    }
    groups = ([a for a in thread.articles if a in candidates.sources and a not in order.left_out] for thread in threads)
    waiting = [articles for articles in groups if articles]
    lead = next((articles for articles in waiting if candidates.may_lead(articles)), None)
    for articles in sorted(waiting, key=lambda articles: articles is not lead):
        fitting = sections_for(articles) if sections_for else layout
        if section := next((s for s in fitting if s.kind != "column" and order.has_room(s)), None):
            order.take(PlannedPiece.of(section, articles))
    order.close()
    for column in (section for section in layout if section.kind == "column"):
        for articles in sorted(waiting, key=lambda group: candidates.warmth(column.member, group[0]), reverse=True):
            if order.has_room(column):
                order.take(PlannedPiece.of(column, articles))
    return order.close()
