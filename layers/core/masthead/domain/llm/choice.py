"""From `--model` and a panel's settings to the model for each job."""

from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import EXTRACTIVE, HAIKU, JOBS, OPENAI_PREFIX, SONNET, Effort, Job, ModelChoice, Models
from masthead.domain.panel.panel import JobSetting, Panel

_DEFAULTS: dict[Job, tuple[str, Effort | None]] = {
    "classify": (HAIKU, None),
    "verdict": (SONNET, "low"),
    "debate": (SONNET, "medium"),
    "edit": (SONNET, "medium"),
    "check": (SONNET, "low"),
    "review": (SONNET, "medium"),
}
_PRESETS: dict[str, dict[Job, str]] = {"claude": {}, "thrifty": {"verdict": HAIKU}}


def is_model_name(name: str) -> bool:
    return name.startswith(("claude-", OPENAI_PREFIX)) and name != OPENAI_PREFIX


def models_for(panel: Panel, model: str) -> Models:
    """A preset follows the panel's settings; one model's name gives it every job.

    A persona's own model holds under either, but not under `extractive`, which promises no network.
    """
    if model == EXTRACTIVE:
        return Models(name=model, jobs=dict.fromkeys(JOBS, ModelChoice(name=model)))
    if model in _PRESETS:
        jobs = {job: _configured(panel, job, _PRESETS[model].get(job)) for job in JOBS}
    elif is_model_name(model):
        jobs = {job: _configured(panel, job, model) for job in JOBS}
    else:
        raise MastheadError(
            f"There is no model {model!r}. "
            "Use claude, thrifty, extractive, openai, openai:NAME or a Claude model's name."
        )
    own = {member.id: member.model for member in (*panel.members, panel.reviewer) if member.model}
    return Models(name=model, jobs=jobs, members=own)


def _configured(panel: Panel, job: Job, model: str | None) -> ModelChoice:
    setting = panel.models.get(job, JobSetting())
    default, effort = _DEFAULTS[job]
    name = model or setting.model or default
    # Not every model accepts an effort, so the default one goes only with the default model.
    return ModelChoice(name=name, effort=setting.effort or (effort if name == default else None))
