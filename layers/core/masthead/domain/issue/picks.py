"""The running order. The moderator chooses; these rules have the last word, after the curator."""

from collections import Counter
from collections.abc import Mapping, Sequence

from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import Run, Source


def running_order(preferred: Sequence[Source], survey: Survey, run: Run) -> tuple[list[str], dict[str, str]]:
    """Choose from stories in order of preference. Gives the picks, lead first, and why the rest are out."""
    rules = run.panel.rules
    room = rules.deep_dives + rules.reading_stack
    ordered = [source for source in preferred if source.id in run.directions.added]
    marked = [source for source in preferred if source.mark.up and source not in ordered]
    owed = max(0, rules.curator_picks - sum(source.mark.up for source in ordered))
    chosen = (ordered + marked[:owed])[:room]
    if len(chosen) < room and not any(may_lead(source, survey, run) for source in chosen):
        # The lead is seated first, or tired stories could use up the room or its publisher's share.
        chosen += [source for source in preferred if may_lead(source, survey, run)][:1]

    left_out = {}
    for source in preferred:
        if source in chosen:
            continue
        if len(chosen) >= room:
            left_out[source.id] = "Other stories were preferred."
        elif not source.mark.up and (cap := _cap_reached(source, chosen, survey, run.panel)):
            left_out[source.id] = cap
        else:
            chosen.append(source)

    if displaced := _over_the_caps(chosen, survey, run):
        picks, rest = running_order([s for s in preferred if s is not displaced[0]], survey, run)
        return picks, rest | {displaced[0].id: "The curator's picks took its place under the caps."}
    return _with_fresh_lead([source for source in preferred if source in chosen], survey, run), left_out


def may_lead(source: Source, survey: Survey, run: Run) -> bool:
    """A theme that led lately leads again only if it is breaking or the curator wants it."""
    tired = survey.theme(source).casefold() in {theme.casefold() for theme in run.memory.tired_themes}
    return not tired or source.breaking or source.mark.up or run.directions.instruction is not None


def column_choices(
    member: str, candidates: Sequence[str], picks: Sequence[str], verdicts: Mapping[str, Sequence[Verdict]]
) -> list[str]:
    """The stories that could fill a member's column: from outside the picks while there are any, and those
    that the member has most to say about first."""
    own = {a: v for a in candidates for v in verdicts.get(a, ()) if v.member == member}
    outside = [article for article in candidates if article not in picks]
    return sorted(outside or candidates, key=lambda a: own[a].warmth if a in own else (0, 0), reverse=True)


def _cap_reached(source: Source, others: Sequence[Source], survey: Survey, panel: Panel) -> str | None:
    theme = survey.theme(source)
    if Counter(survey.theme(other).casefold() for other in others)[theme.casefold()] >= panel.rules.per_theme:
        return f"The issue already has its share of the theme “{theme}”."
    if Counter(other.publisher for other in others)[source.publisher] >= panel.rules.per_publisher:
        return f"The issue already has its share from {source.publisher}."
    return None


def _over_the_caps(chosen: Sequence[Source], survey: Survey, run: Run) -> list[Source]:
    """The panel's picks that later marked-up ones pushed over a cap, least preferred first."""
    return [
        source
        for source in reversed(chosen)
        if not source.mark.up
        and source.id not in run.directions.added
        and _cap_reached(source, [other for other in chosen if other is not source], survey, run.panel)
    ]


def _with_fresh_lead(chosen: Sequence[Source], survey: Survey, run: Run) -> list[str]:
    lead = next((source for source in chosen if may_lead(source, survey, run)), None)
    return [source.id for source in sorted(chosen, key=lambda source: source is not lead)]
