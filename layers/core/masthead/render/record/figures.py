"""What the record page works out from a record: the funnel, the bill, the diffs and what needs a look."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from masthead.domain.llm.models import Spending, Usage
from masthead.domain.record.phrases import exit_name
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.wording import wording


@dataclass(frozen=True)
class FunnelStep:
    count: int
    label: str
    detail: str = ""


@dataclass(frozen=True)
class StageCost:
    name: str
    usage: Usage
    seconds: float


def funnel(record: Record) -> list[FunnelStep]:
    """A story that the curator put in afterwards joins at the last step, whatever the panel did with it."""
    read = {verdict.article for verdict in record.verdicts} | {absence.article for absence in record.absences}
    losses = _tally((number, exit_name(reason)) for reason, number in Counter(record.exits.values()).most_common())
    seats = [seat for seat in record.shortlist.seats if seat.reason != "curator"]
    marked = sum(seat.score.track == 1 for seat in seats)
    put_in = len(set(record.plan.articles) - {seat.article for seat in seats})
    pieces = f"in {counted(len(record.plan.pieces), 'piece')}"
    return [
        FunnelStep(len(record.sources) + len(record.exits), "articles seen", f"in {counted(record.run.feeds, 'feed')}"),
        FunnelStep(len(read), "read by the panel", losses and f"turned away: {losses}"),
        FunnelStep(len(seats), "shortlisted", f"including {marked} that you marked up" if marked else ""),
        FunnelStep(
            len(record.plan.articles), "in the issue", f"{pieces}, with {put_in} that you put in" if put_in else pieces
        ),
    ]


def attention(record: Record) -> Iterator[tuple[str, str]]:
    """What a curator in a hurry should still see, each with the topic that has the detail."""
    unresolved = sum(contest.outcome == "unresolved" for contest in record.challenge.contests)
    changed = len({finding.sentence for finding in record.review.findings if finding.applied})
    warnings = sum(not finding.applied for finding in record.review.findings)
    declined = sum(not reply.followed for reply in record.plan.notes)
    alarms = sum(check.state == "alarm" for check in record.health)
    defaults = 0 if record.run.models.provisional else len(record.defaults)  # with no model they are no surprise
    counts = [
        ("disputes", unresolved, "unresolved dispute", ""),
        ("review", changed, "sentence changed in review", "sentences changed in review"),
        ("review", warnings, "sentence with a warning", "sentences with a warning"),
        ("shortlist", declined, "note of yours not followed", "notes of yours not followed"),
        (wording(record.run).first_views, len(record.absences), "missing verdict", ""),
        ("defaults", defaults, "fallback", ""),
        ("health", alarms, "health alarm", ""),
    ]
    return ((topic, counted(number, one, many)) for topic, number, one, many in counts if number)


def stages(spending: Sequence[Spending]) -> list[StageCost]:
    """In the order begun."""
    by_stage: dict[str, list[Spending]] = defaultdict(list)
    for entry in sorted(spending, key=lambda entry: entry.started):
        by_stage[entry.stage].append(entry)
    return [StageCost(name, sum((e.usage for e in spent), Usage()), _busy(spent)) for name, spent in by_stage.items()]


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def word_diff(before: str, after: str | None) -> Iterator[tuple[str, str]]:
    """Runs of words, each "same", "del" or "ins"."""
    old, new = before.split(), (after or "").split()
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes():
        if old_end > old_start:
            yield "same" if change == "equal" else "del", " ".join(old[old_start:old_end])
        if new_end > new_start and change != "equal":
            yield "ins", " ".join(new[new_start:new_end])


def _busy(earliest_first: Iterable[Spending]) -> float:
    """Members who work at once count once, and the wait before a resumed run does not count."""
    seconds = reached = 0.0
    for entry in earliest_first:
        seconds += max(0, entry.ended - max(entry.started, reached))
        reached = max(reached, entry.ended)
    return seconds


def _tally(counts: Iterable[tuple[int, str]]) -> str:
    return ", ".join(f"{number:,} {words}" for number, words in counts if number)
