"""From `--model` and a panel's settings to the model for each job."""

import re
from typing import assert_never

from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import EXTRACTIVE, HAIKU, JOBS, OPUS, SONNET, Job, ModelChoice, Models
from masthead.domain.panel.panel import JobSetting, Panel

PRESETS = ("claude", "thorough", "thrifty")
_QUICK = ModelChoice(name=HAIKU, effort="none")


def is_model_name(name: str) -> bool:
    return bool(re.fullmatch(r"claude-.+|[a-z]+:.+", name))


def models_for(panel: Panel, model: str) -> Models:
    """A preset follows the panel's settings; one model's name gives it every job.

    A persona's own model holds under either, but not under `extractive`, which promises no network.
    """
    jobs = [job for job in JOBS if job != "first_reading" or _reads_twice(panel, model)]
    if model == EXTRACTIVE:
        return Models(name=model, jobs=dict.fromkeys(jobs, ModelChoice(name=model)))
    if model not in PRESETS and not is_model_name(model):
        raise MastheadError(
            f"There is no model {model!r}. "
            "Use claude, thorough, thrifty, extractive, openai, openai:NAME or a Claude model's name."
        )
    own = {member.id: member.model for member in (*panel.members, panel.reviewer) if member.model}
    return Models(name=model, jobs={job: _configured(panel, job, model) for job in jobs}, members=own)


def _reads_twice(panel: Panel, model: str) -> bool:
    """A panel that names a model for its verdicts gets no other reader unless it names that too."""
    named = {job for job, setting in panel.models.items() if setting.model}
    return model == "claude" and ("first_reading" in named or "verdict" not in named)


def _configured(panel: Panel, job: Job, model: str) -> ModelChoice:
    setting = panel.models.get(job, JobSetting())
    if (model, job) == ("thrifty", "verdict"):
        usual, name = _QUICK, HAIKU
    else:
        usual = _usual(job)
        name = (setting.model or usual.name) if model in PRESETS else model
    takes_the_usual_effort = name in (usual.name, SONNET, *OPUS)  # another model may refuse it
    return ModelChoice(name=name, effort=setting.effort or (usual.effort if takes_the_usual_effort else None))


def _usual(job: Job) -> ModelChoice:
    match job:
        case "classify" | "first_reading":
            return _QUICK
        case "verdict" | "check":
            return ModelChoice(name=SONNET, effort="low")
        case "debate" | "edit" | "review":
            return ModelChoice(name=SONNET, effort="medium")
        case _:
            assert_never(job)
