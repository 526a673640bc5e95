"""A question that belongs to no run."""

from masthead.domain.llm.models import Models
from masthead.prompts.question import F, Question
from masthead.steps.context import Context
from masthead.steps.llm.asking import Asker, Missing
from masthead.steps.llm.meter import Budget
from masthead.store.answers import Answers


def ask_once(context: Context, models: Models, question: Question[F]) -> F | Missing:
    """Each call has a ledger and answers of its own, so asking again gives a new draft."""
    answers = Answers(context.table, f"setup#{context.now().isoformat()}")
    budget = Budget(context.limits.run_budget, "MASTHEAD_RUN_BUDGET")
    return Asker(context, models, answers, "setup", budget).answer(question)
