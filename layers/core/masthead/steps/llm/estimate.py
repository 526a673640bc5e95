"""Price a week from the sizes of its real articles, rubric and personas. No model is called."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence

from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Document
from masthead.domain.curation.marks import Mark
from masthead.domain.llm.estimate import (
    CHARACTERS_A_TOKEN,
    THINKING,
    Estimate,
    classification_calls,
    debate_calls,
    priced,
    verdict_calls,
)
from masthead.domain.llm.models import Models, Usage
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.runs.pool import earlier_issues
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.question import Prompt
from masthead.steps.context import Context
from masthead.steps.ingest.classify import unclassified
from masthead.steps.runs.freeze import week_pool

_BLANK = Document(title="", publisher="", blocks=())


def estimate_week(context: Context, panel: Panel, models: Models, present: dt.datetime) -> str:
    """A run that has yet to be frozen."""
    issues = earlier_issues(context.runs.states.values(), panel.id, present.date())
    sources, waiting = week_pool(context, panel, present, issues).sources, unclassified(context, panel, models, present)
    if not (sources or waiting):
        return "The pool is empty, so there is nothing to price. See `masthead feeds list`, and check --as-of."
    lines = _lines(estimate(context, panel, models, sources, waiting), context, models)
    if waiting and not models.provisional:
        lines.append(f"This takes {counted(len(waiting), 'unclassified article')} to be relevant.")
    return "\n".join(lines)


def estimate_rest(context: Context, run_id: str) -> str:
    """A run that has begun."""
    run_store = context.runs.open(run_id)
    run, spent = run_store.run, sum((line.usage for line in run_store.answers().ledger.values()), Usage())
    if context.runs.state(run_id).status == "finished":
        return (
            f"The run {run_id} is finished, for {spent.cost}, and will ask for nothing. Add --fresh to price another."
        )
    whole = estimate(context, run.panel, run.models, list(run_store.sources.values()), [])
    paid = f"Of that, the run {run_id} has already made {counted(spent.calls, 'call')} ({spent.cost})."
    return "\n".join([*_lines(whole, context, run.models), paid])


def estimate(
    context: Context, panel: Panel, models: Models, sources: Sequence[Source], waiting: Sequence[Article]
) -> Estimate:
    """Every story that is waiting for classification is taken to reach the pool."""
    texts = {article.id: article.document for article in waiting if article.document}
    stories = {article.story: article.document for article in waiting if article.document}
    stories |= {source.story or source.id: source.document for source in sources}
    sizes = {
        document: _tokens(_verdict_prompt(panel, panel.judges[0], context.documents.get(document)).shared)
        for document in {*texts.values(), *stories.values()}
    }
    calls = list(classification_calls([sizes[document] for document in texts.values()]))
    if pool := [sizes[document] for document in stories.values()]:
        calls += [*verdict_calls(panel, models, pool, *_rubric_and_personas(panel)), *debate_calls(panel, pool)]
    return priced(calls, models, context.limits.prices)


def _rubric_and_personas(panel: Panel) -> tuple[float, Mapping[str, float]]:
    prompts = {judge.id: _verdict_prompt(panel, judge, _BLANK) for judge in panel.judges}
    rubric = prompts[panel.judges[0].id]
    return _tokens(rubric.system + json.dumps(rubric.schema)), {j: _tokens(p.task) for j, p in prompts.items()}


def _verdict_prompt(panel: Panel, judge: Member, document: Document) -> Prompt:
    return Judge(panel=panel, member=judge, document=document, mark=Mark()).prompt()


def _tokens(text: str) -> float:
    return len(text.encode()) / CHARACTERS_A_TOKEN  # bytes, because other scripts take more tokens a character


def _lines(result: Estimate, context: Context, models: Models) -> list[str]:
    if models.provisional:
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
        (classifying, context.limits.day_budget, "MASTHEAD_DAY_BUDGET"),
        (result.usage.usd - classifying, context.limits.run_budget, "MASTHEAD_RUN_BUDGET"),
    ):
        if budget is not None and dollars > budget:
            lines.append(f"The budget of ${budget:.2f} would stop it first. Raise {setting}.")
    return lines
