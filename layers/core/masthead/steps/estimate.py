"""Price a week from the sizes of its real articles, rubric and personas. No model is called."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence

from masthead.domain.articles import Article
from masthead.domain.documents import Document
from masthead.domain.estimate import (
    CHARACTERS_A_TOKEN,
    THINKING,
    Estimate,
    classification_calls,
    debate_calls,
    priced,
    verdict_calls,
)
from masthead.domain.marks import Mark
from masthead.domain.models import Cast, Usage
from masthead.domain.panel import Member, Panel
from masthead.domain.pool import earlier_issues
from masthead.domain.run import Source
from masthead.domain.values import counted
from masthead.prompts.judging import Judge
from masthead.prompts.question import Prompt
from masthead.steps.classify import unclassified
from masthead.steps.newsroom import Newsroom
from masthead.steps.prepare import week_pool

_BLANK = Document(title="", publisher="", blocks=())


def estimate_week(room: Newsroom, panel: Panel, cast: Cast, present: dt.datetime) -> str:
    """A run that has yet to be frozen."""
    issues = earlier_issues(room.runs.states.values(), panel.id, present.date())
    sources, waiting = week_pool(room, panel, present, issues).sources, unclassified(room, panel, cast, present)
    if not (sources or waiting):
        return "The pool is empty, so there is nothing to price. See `masthead feeds list`, and check --as-of."
    lines = _lines(estimate(room, panel, cast, sources, waiting), room, cast)
    if waiting and not cast.provisional:
        lines.append(f"This takes {counted(len(waiting), 'unclassified article')} to be relevant.")
    return "\n".join(lines)


def estimate_rest(room: Newsroom, run_id: str) -> str:
    """A run that has begun."""
    dossier = room.runs.dossier(run_id)
    run, spent = dossier.run, sum((line.usage for line in dossier.answers().ledger.values()), Usage())
    if room.runs.state(run_id).status == "finished":
        return (
            f"The run {run_id} is finished, for {spent.cost}, and will ask for nothing. Add --fresh to price another."
        )
    whole = estimate(room, run.panel, run.cast, list(dossier.sources.values()), [])
    paid = f"Of that, the run {run_id} has already made {counted(spent.calls, 'call')} ({spent.cost})."
    return "\n".join([*_lines(whole, room, run.cast), paid])


def estimate(
    room: Newsroom, panel: Panel, cast: Cast, sources: Sequence[Source], waiting: Sequence[Article]
) -> Estimate:
    """Every story that is waiting for classification is taken to reach the pool."""
    texts = {article.id: article.document for article in waiting if article.document}
    stories = {article.story: article.document for article in waiting if article.document}
    stories |= {source.story or source.id: source.document for source in sources}
    sizes = {
        document: _tokens(_verdict_prompt(panel, panel.judges[0], room.documents.get(document)).shared)
        for document in {*texts.values(), *stories.values()}
    }
    calls = list(classification_calls([sizes[document] for document in texts.values()]))
    if pool := [sizes[document] for document in stories.values()]:
        calls += [*verdict_calls(panel, cast, pool, *_rubric_and_personas(panel)), *debate_calls(panel, pool)]
    return priced(calls, cast, room.limits.prices)


def _rubric_and_personas(panel: Panel) -> tuple[float, Mapping[str, float]]:
    prompts = {judge.id: _verdict_prompt(panel, judge, _BLANK) for judge in panel.judges}
    rubric = prompts[panel.judges[0].id]
    return _tokens(rubric.system + json.dumps(rubric.schema)), {j: _tokens(p.task) for j, p in prompts.items()}


def _verdict_prompt(panel: Panel, judge: Member, document: Document) -> Prompt:
    return Judge(panel=panel, member=judge, document=document, mark=Mark()).prompt()


def _tokens(text: str) -> float:
    return len(text.encode()) / CHARACTERS_A_TOKEN  # bytes, because other scripts take more tokens a character


def _lines(result: Estimate, room: Newsroom, cast: Cast) -> list[str]:
    if cast.provisional:
        return ["Estimate: $0.00. No language model takes part; add --model claude to price Claude."]
    lines = [f"{stage:<15}{counted(usage.calls, 'call'):>13}  {usage.cost}" for stage, usage in result.stages.items()]
    if result.usage.usd:
        thinking = f"{result.with_thinking.cost} if every call also thinks for {THINKING} tokens"
        lines.append(f"Estimate: {result.usage.cost}, or {thinking}.")
    else:
        lines.append(f"Estimate: {result.usage.cost}.")
    if result.usage.unpriced:
        lines.append("A budget cannot count a model that has no price. Give it one in MASTHEAD_PRICES.")
    classifying = result.stages.get("Classification", Usage()).usd
    for dollars, budget, setting in (
        (classifying, room.limits.day_budget, "MASTHEAD_DAY_BUDGET"),
        (result.usage.usd - classifying, room.limits.run_budget, "MASTHEAD_RUN_BUDGET"),
    ):
        if budget is not None and dollars > budget:
            lines.append(f"The budget of ${budget:.2f} would stop it first. Raise {setting}.")
    return lines
