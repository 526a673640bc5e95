"""Backtest: replay past weeks through each selector, in a scratch table that stands apart from the store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from masthead.domain.errors import MastheadError
from masthead.domain.evaluation.verdicts import by_article
from masthead.domain.history.backtest import (
    SELECTORS,
    PastWeek,
    Result,
    Selected,
    Selector,
    issue_size,
    majority_vote,
    result,
)
from masthead.domain.history.memory import remember
from masthead.domain.history.summary import IssueSummary
from masthead.domain.llm.choice import models_for
from masthead.domain.llm.estimate import Calls
from masthead.domain.llm.models import BYTES_A_TOKEN, EXTRACTIVE, Models, Provider, Usage
from masthead.domain.llm.usual_week import CLOSE_READING, VERDICTS
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.pool import Pool
from masthead.domain.runs.run import Run, RunState
from masthead.domain.values import fingerprint
from masthead.prompts.history.best import PickBest, openings
from masthead.steps.context import Context
from masthead.steps.evaluation.close_reading import close_reading
from masthead.steps.evaluation.evaluate import evaluate
from masthead.steps.evaluation.roll_call import roll_call
from masthead.steps.evaluation.shortlist import eligible
from masthead.steps.history.past_weeks import Past
from masthead.steps.llm.asking import Asker, Missing
from masthead.steps.llm.estimate import estimate
from masthead.steps.llm.meter import Budget
from masthead.steps.llm.prices import known_prices
from masthead.steps.runs.attempts import begin_attempt
from masthead.steps.runs.freeze import freeze
from masthead.store.answers import Answers
from masthead.store.history import History
from masthead.store.runs import RunStore

REASON = 70  # tokens, for each of the one prompt's picks

Execute = Callable[[str], None]  # takes a frozen run, by its id, through the state machine


@dataclass(frozen=True)
class Backtest:
    past: Past
    panel: Panel
    models: Models
    selectors: Sequence[Selector]

    @property
    def providers(self) -> set[Provider]:
        """Whose models it calls."""
        return {choice.provider for models, _ in self._by_model() for choice in models.in_use}

    @property
    def spends(self) -> bool:
        return self.providers != {EXTRACTIVE}

    def estimate(self, context: Context) -> Usage:
        """The vote counts the full panel's own verdicts, so the two together cost no more than the panel."""
        total = Usage()
        for week in self.past.weeks:
            whole = estimate(context, self.panel, self.models, list(week.sources.values()), [])
            if "panel" in self.selectors:
                total += whole.usage
            elif "vote" in self.selectors:
                total += whole.of(VERDICTS, CLOSE_READING)
            if "one_prompt" in self.selectors:
                tokens = _pick_best(context, self.panel, week).prompt().size / BYTES_A_TOKEN
                call = Calls("One prompt", "edit", 1, own=tokens, output=REASON * issue_size(self.panel))
                total += call.usage(self.models, known_prices(context, self.models))
        return total

    def copy_articles(self, context: Context, scratch: Context) -> None:
        """After this the store is not needed, so a replay can neither change it nor see a mark or a later issue."""
        for document in {source.document for week in self.past.weeks for source in week.sources.values()}:
            scratch.documents.put(context.documents.get(document))

    def results(self, scratch: Context, execute: Execute, report: Callable[[str], None]) -> list[Result]:
        """A replay remembers its own earlier weeks, not the stored ones, so its repeats are its own."""
        choices: dict[Selector, list[Selected]] = {selector: [] for selector in self.selectors}
        for models, selectors in self._by_model():
            history = list(self.past.before)
            for week in self.past.weeks:
                run = self._freeze(scratch, week, models, history)
                for selector in selectors:
                    report(f"The week of {week.date}: {selector}.")
                    choices[selector].append(_selected(selector, _Replay(scratch, run, week, execute)))
                history += filter(None, [History(scratch.table).summaries.get(run.id) or week.summary])
        return [result(selector, self.past.weeks, chosen) for selector, chosen in choices.items()]

    def _by_model(self) -> Iterator[tuple[Models, list[Selector]]]:
        """The selectors that share a model share a run. The vote goes before the panel, which reuses its verdicts."""
        if "extractive" in self.selectors:
            yield models_for(self.panel, EXTRACTIVE), ["extractive"]
        others: list[Selector] = [name for name in SELECTORS if name in self.selectors and name != "extractive"]
        if others:
            yield self.models, others

    def _freeze(self, scratch: Context, week: PastWeek, models: Models, history: Sequence[IssueSummary]) -> Run:
        """The run is named for its content, so a backtest that was stopped takes up what it has paid for."""
        panel, now = self.panel, scratch.now()
        memory = remember(history, {}, panel, self.past.resets)
        parts = (panel, models, memory, *week.sources.values())
        name = f"replay-{week.date}-{fingerprint(*(part.model_dump_json() for part in parts), length=12)}"
        run = Run(id=name, date=week.date, question=panel.question, panel=panel, models=models, memory=memory)
        state = RunState(id=run.id, panel=panel.id, date=week.date, cutoff=now, frozen_at=now)
        freeze(scratch, run, state, Pool(list(week.sources.values()), {}))
        return run


@dataclass(frozen=True)
class _Replay:
    """One week, and the ways of choosing from it."""

    context: Context
    run: Run
    week: PastWeek
    execute: Execute

    @property
    def run_store(self) -> RunStore:
        return self.context.runs.open(self.run.id)

    def whole_week(self) -> Selected:
        self.execute(self.run.id)
        return self._costed((pick.article for pick in self.run_store.plan.need().picks), self.run_store.answers())

    def vote(self) -> Selected:
        judges = self.run.panel.judges
        begin_attempt(self.context, self.run.id)
        with ThreadPoolExecutor(len(judges)) as threads:  # together, so that they share the cache as in a run
            list(threads.map(lambda judge: evaluate(self.context, self.run.id, judge.id), judges))
        roll_call(self.context, self.run.id, [])
        close_reading(self.context, self.run.id)
        verdicts = by_article(self.run_store.verdicts.values())
        picks = majority_vote(
            {story: verdicts[story] for story in eligible(self.run_store)}, issue_size(self.run.panel)
        )
        return self._costed(picks, self.run_store.answers())

    def one_prompt(self) -> Selected:
        answers = Answers(self.context.table, f"one-prompt#{self.run.id}")
        budget = Budget(self.context.limits.run_budget, "MASTHEAD_RUN_BUDGET")
        question = _pick_best(self.context, self.run.panel, self.week)
        reply = Asker(self.context, self.run.models, answers, "picks", budget).answer(question)
        if isinstance(reply, Missing):
            raise MastheadError(f"The one prompt has no answer: {reply.reason}. Name another model with --model.")
        return self._costed(question.picks(reply), answers)

    def _costed(self, picks: Iterable[str], answers: Answers) -> Selected:
        return Selected(picks=tuple(picks), usage=Usage() if self.run.models.provisional else answers.spent)


def _selected(selector: Selector, replay: _Replay) -> Selected:
    choose = {"one_prompt": replay.one_prompt, "vote": replay.vote}.get(selector, replay.whole_week)
    return replay.run_store.repository("selected#", Selected).once(choose, selector)


def _pick_best(context: Context, panel: Panel, week: PastWeek) -> PickBest:
    evidence = {source.id: context.documents.get(source.document) for source in week.sources.values()}
    return PickBest(panel=panel, evidence=evidence, openings=openings(evidence), size=issue_size(panel))
