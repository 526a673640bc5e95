"""Price a week from the sizes of its real articles, rubric and personas. No model is called."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Document
from masthead.domain.articles.marks import Mark
from masthead.domain.llm import usual_week
from masthead.domain.llm.estimate import THINKING, Estimate, priced
from masthead.domain.llm.models import BYTES_A_TOKEN, Models, Usage
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.runs.pool import earlier_issues
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.question import Prompt
from masthead.steps.context import Context
from masthead.steps.ingest.classify import unclassified
from masthead.steps.llm.prices import known_prices
from masthead.steps.runs.freeze import week_pool

_BLANK = Document(title="", publisher="", blocks=())


@dataclass(frozen=True)
class Quote:
    """An estimate as the curator is told it."""

    total: str  # a sentence
    stages: Mapping[str, Usage] = field(default_factory=dict)
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        rows = (f"{stage:<15}{counted(usage.calls, 'call'):>13}  {usage.cost}" for stage, usage in self.stages.items())
        return "\n".join([*rows, self.total, *self.notes])


def estimate_week(context: Context, panel: Panel, models: Models, present: dt.datetime) -> Quote:
    """A run that has yet to be frozen."""
    issues = earlier_issues(context.runs.states.values(), panel.id, present.date())
    sources, waiting = week_pool(context, panel, present, issues).sources, unclassified(context, panel, models, present)
    return estimate_pool(context, panel, models, sources, waiting)


def estimate_pool(
    context: Context, panel: Panel, models: Models, sources: Sequence[Source], waiting: Sequence[Article]
) -> Quote:
    if not (sources or waiting):
        return Quote("The pool is empty, so there is nothing to price. See `masthead feeds list`, and check --as-of.")
    notes = [f"This takes {counted(len(waiting), 'unclassified article')} to be relevant."] if waiting else []
    return quote(context, models, estimate(context, panel, models, sources, waiting), notes)


def estimate_rest(context: Context, run_id: str) -> Quote:
    """A run that has begun."""
    run_store = context.runs.open(run_id)
    run, spent = run_store.run, run_store.answers().spent
    if context.runs.state(run_id).status == "finished":
        finished = f"The run {run_id} is finished, for {spent.cost}, and will ask for nothing."
        return Quote(f"{finished} Add --fresh to price another.")
    whole = estimate(context, run.panel, run.models, list(run_store.sources.values()), [])
    paid = f"Of that, the run {run_id} has already made {counted(spent.calls, 'call')} ({spent.cost})."
    return quote(context, run.models, whole, [paid])


def estimate(
    context: Context, panel: Panel, models: Models, sources: Sequence[Source], waiting: Sequence[Article]
) -> Estimate:
    """Every story that is waiting for classification is taken to reach the pool."""
    texts = {article.id: article.document for article in waiting if article.document}
    stories = {article.story: article.document for article in waiting if article.document}
    stories |= {source.story or source.id: source.document for source in sources}
    sizes = {
        document: tokens_in(_verdict_prompt(panel, panel.judges[0], context.documents.get(document)).shared)
        for document in {*texts.values(), *stories.values()}
    }
    calls = list(usual_week.classification([sizes[document] for document in texts.values()]))
    if pool := [sizes[document] for document in stories.values()]:
        calls += usual_week.readings(panel, models, pool, *_rubric_and_personas(panel))
        calls += [*usual_week.debate(panel, pool), *usual_week.issue(panel, pool)]
    return priced(calls, models, known_prices(context, models))


def _rubric_and_personas(panel: Panel) -> tuple[float, Mapping[str, float]]:
    prompts = {judge.id: _verdict_prompt(panel, judge, _BLANK) for judge in panel.judges}
    blank = prompts[panel.judges[0].id]
    rubric = blank.size / BYTES_A_TOKEN - tokens_in(blank.shared + blank.task)
    return rubric, {judge: tokens_in(prompt.task) for judge, prompt in prompts.items()}


def _verdict_prompt(panel: Panel, judge: Member, document: Document) -> Prompt:
    return Judge(panel=panel, member=judge, document=document, mark=Mark()).prompt()


def tokens_in(text: str) -> float:
    return len(text.encode()) / BYTES_A_TOKEN


def quote(context: Context, models: Models, result: Estimate, notes: Sequence[str] = ()) -> Quote:
    if models.provisional:
        return Quote("Estimate: $0.00. No language model takes part; add --model claude to price Claude.")
    total = f"Estimate: {result.usage.cost}"
    if result.with_thinking.usd > result.usage.usd:
        total += f", or {result.with_thinking.cost} with {THINKING} tokens of thinking in each call that thinks"
    return Quote(f"{total}.", result.stages, [*_obstacles(context, result), *notes])


def _obstacles(context: Context, result: Estimate) -> Iterator[str]:
    if result.usage.unpriced:
        yield "A paid model that has no price is refused. Give it one in MASTHEAD_PRICES."
    classifying = result.of(usual_week.CLASSIFICATION).usd
    for dollars, budget, setting in (
        (classifying, context.limits.day_budget, "MASTHEAD_DAY_BUDGET"),
        (result.usage.usd - classifying, context.limits.run_budget, "MASTHEAD_RUN_BUDGET"),
    ):
        if dollars > budget:
            yield f"The budget of ${budget:.2f} would stop it first. Raise {setting}."
