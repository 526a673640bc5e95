"""The four steps in which a week, a question and a ranking differ. The state machine says which steps each skips."""

from typing import assert_never

from masthead.steps.ask import answers, ranking
from masthead.steps.context import Context
from masthead.steps.debate import framing
from masthead.steps.evaluation import evaluate as evaluation
from masthead.steps.issue import draft as drafting
from masthead.steps.runs import finish


def evaluate(context: Context, run_id: str, member_id: str) -> str:
    match kind := context.runs.state(run_id).kind:
        case "week":
            return evaluation.evaluate(context, run_id, member_id)
        case "ask":
            return answers.answer_alone(context, run_id, member_id)
        case "each":
            return ranking.judge_items(context, run_id, member_id)
    assert_never(kind)


def frame(context: Context, run_id: str) -> str:
    step = framing.frame if context.runs.state(run_id).is_issue else answers.frame_conflicts
    return step(context, run_id)


def draft(context: Context, run_id: str) -> str:
    step = drafting.draft if context.runs.state(run_id).is_issue else answers.draft_report
    return step(context, run_id)


def publish(context: Context, run_id: str) -> str:
    match kind := context.runs.state(run_id).kind:
        case "week":
            return finish.publish(context, run_id)
        case "ask":
            return answers.finish_report(context, run_id)
        case "each":
            return ranking.finish_ranking(context, run_id)
    assert_never(kind)
