"""The two-track shortlist. A score decides what gets the panel's time, and nothing else."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal

from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict, contested
from masthead.domain.panel.panel import Panel, Rules
from masthead.domain.runs.pairs import groups_by_story
from masthead.domain.runs.run import Source
from masthead.domain.values import Value

Reason = Literal["marked", "lone_find", "fresh", "pillar", "variety", "score", "curator", "thread"]
SCORERS_FOR_LONE_FINDS = 4
FRESH_SEATS = 3  # more than one, since the debate may put a story out


class Term(Value):
    """One line of a score, taken apart."""

    label: str
    points: int


class Score(Value):
    article: str
    track: Literal[1, 2]
    terms: tuple[Term, ...]
    cap: int

    @property
    def uncapped(self) -> int:
        return sum(term.points for term in self.terms)

    @property
    def total(self) -> int:
        return min(self.uncapped, self.cap)


class Seat(Value):
    score: Score
    reason: Reason

    @property
    def article(self) -> str:
        return self.score.article


class Shortlist(Value):
    seats: tuple[Seat, ...] = ()  # best first

    @property
    def articles(self) -> list[str]:
        return [seat.article for seat in self.seats]


def score(source: Source, verdicts: Sequence[Verdict], panel: Panel) -> Score:
    scoring = panel.scoring
    track = scoring.marked if source.mark.up else scoring.found
    points = {
        "STRONG_PICK": track.strong_pick,
        "RECOMMEND": track.recommend,
        "CONDITIONAL": track.conditional,
    }
    terms = [("Marked up" if source.mark.up else "Base", track.base)]
    for verdict in verdicts:
        member = panel.member(verdict.member)
        others = sum(other.backs for other in verdicts if other is not verdict)
        if member.role == "scorer":
            terms.append((f"{member.name}: {verdict.act}", points.get(verdict.act, 0)))
        elif verdict.backs and others <= 1:
            terms.append((f"{member.name} backs what others pass over", scoring.contrarian_backs))
        elif verdict.objects and others >= 3:
            terms.append((f"{member.name} objects to a favourite", scoring.contrarian_objects))
    if source.mark.note:
        terms.append(("Curator's note", track.note))
    if contested(verdicts, panel.rules):
        terms.append(("Contested", scoring.contested))
    return Score(
        article=source.id,
        track=1 if source.mark.up else 2,
        terms=tuple(Term(label=label, points=worth) for label, worth in terms if worth),
        cap=track.cap,
    )


def is_lone_find(verdicts: Sequence[Verdict]) -> bool:
    """A STRONG_PICK that at most one other member backs."""
    return any(v.act == "STRONG_PICK" for v in verdicts) and sum(v.backs for v in verdicts) <= 2


def could_run(source: Source, verdicts: Sequence[Verdict]) -> bool:
    """Not if everyone skipped it, unless the curator marked it up. A missing verdict is no SKIP."""
    return source.mark.up or not verdicts or any(verdict.act != "SKIP" for verdict in verdicts)


def ranked(sources: Iterable[Source], verdicts: Mapping[str, Sequence[Verdict]], panel: Panel) -> list[Score]:
    """Best first. Ties go to the curator's, then the higher uncapped score, the surer backers, the id."""

    def order(entry: Score) -> tuple[int, int, int, int, str]:
        conviction = sum(v.confidence for v in verdicts.get(entry.article, ()) if v.backs)
        return -entry.total, entry.track, -entry.uncapped, -conviction, entry.article

    return sorted((score(source, verdicts.get(source.id, ()), panel) for source in sources), key=order)


def shortlist(
    sources: Mapping[str, Source],
    verdicts: Mapping[str, Sequence[Verdict]],
    panel: Panel,
    starved_pillars: Iterable[str] = (),
    tired: Collection[str] = (),
    survey: Survey | None = None,
) -> Shortlist:
    """Kept seats are filled first, and the rest go by score. `tired` are the stories that may not lead.

    A paired story brings its partner, even when that makes one seat too many.
    """
    scores = ranked(sources.values(), verdicts, panel)
    order = [entry.article for entry in scores if could_run(sources[entry.article], verdicts.get(entry.article, ()))]
    pairs = groups_by_story(sources)
    seated: dict[str, Reason] = {}

    def seat(candidates: Iterable[str], most: int, reason: Reason) -> None:
        for article in list(candidates)[:most]:
            needed_no_help = reason in ("fresh", "variety") and article in order[: panel.seats]
            if len(seated) < panel.seats:
                seated.setdefault(article, "score" if needed_no_help else reason)
                for partner in pairs.get(article, ()):
                    seated.setdefault(partner, "marked")

    seat((a for a in order if sources[a].mark.up), panel.scoring.marked_seats, "marked")
    if len(panel.scorers) >= SCORERS_FOR_LONE_FINDS:
        lone = (a for a in order if a not in seated and is_lone_find(verdicts.get(a, ())))
        seat(lone, panel.scoring.lone_seats, "lone_find")
    if tired:
        fresh = [a for a in order if a not in tired]
        seat((a for a in fresh if a not in seated), max(0, FRESH_SEATS - len(seated.keys() & fresh)), "fresh")
    for pillar in starved_pillars:
        backed = (a for a in order if any(verdict.backs for verdict in verdicts.get(a, ())))
        seat((a for a in backed if sources[a].pillar == pillar), 1, "pillar")
    varied = _under_the_caps((sources[a] for a in order), survey or Survey(), panel.rules)
    seat(varied, sum(section.most for section in panel.layout), "variety")
    seat(order, len(order), "score")
    return Shortlist(seats=tuple(Seat(score=s, reason=seated[s.article]) for s in scores if s.article in seated))


def _under_the_caps(sources: Iterable[Source], survey: Survey, rules: Rules) -> Iterator[str]:
    """The stories that could run together. Without them, one theme or publisher could fill the shortlist, and
    the caps would then cut a rich week's issue short."""
    themes: Counter[str] = Counter()
    publishers: Counter[str] = Counter()
    for source in sources:
        theme = survey.theme(source).casefold()
        if source.mark.up or (themes[theme] < rules.per_theme and publishers[source.publisher] < rules.per_publisher):
            themes[theme] += 1
            publishers[source.publisher] += 1
            yield source.id
