"""The smallest calls which show that a week can run: each job's largest schema to its own model, and a cache read."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from masthead.domain.llm.models import Job, ModelChoice, Models, Tokens
from masthead.domain.panel.panel import Panel
from masthead.prompts import catalogue
from masthead.prompts.question import Prompt, Question
from masthead.steps.context import Context

REPLY_TOKENS = 16  # enough to show that the schema was taken; a whole reply would cost more than all the rest
CACHEABLE = 700  # tokens that, with a schema, are well over the 512 that Claude needs to cache a prompt


@dataclass(frozen=True)
class Probe:
    job: Job
    model: ModelChoice
    calls: tuple[Tokens, ...]  # two for a model's first job: the second should read what the first wrote
    fault: str

    @property
    def cache_was_read(self) -> bool | None:
        return bool(self.calls[1].cache_read) if len(self.calls) > 1 else None


def probes(context: Context, panel: Panel, models: Models) -> Iterator[Probe]:
    """Raises what a model raises. A member who has a model of its own is tried on a verdict."""
    own: list[tuple[Job, ModelChoice]] = [("verdict", models.choose("verdict", member)) for member in models.members]
    tried: set[str] = set()
    for job, choice in dict.fromkeys([*models.jobs.items(), *own]):
        if not choice.provisional:
            yield _probe(context, panel, job, choice, with_cache=choice.name not in tried)
            tried.add(choice.name)


def _probe(context: Context, panel: Panel, job: Job, choice: ModelChoice, *, with_cache: bool) -> Probe:
    schemas = [kind.form.model_json_schema() for kind in catalogue.kinds() if kind.job == job]
    schema = max(schemas, key=lambda schema: len(json.dumps(schema)))
    prompt = Prompt("This is a test.", "", "Give the shortest reply that fits.", False, schema, REPLY_TOKENS)
    if with_cache:
        filler = " ".join(str(number) for number in range(100, 100 + CACHEABLE // 2))  # two tokens each, or near it
        prompt = replace(prompt, system=f"{prompt.system} Ignore this: {filler}", cached=True)
    model, question = context.model(choice.provider), Question[Any](panel=panel)
    replies = [model.reply(question, prompt, choice, lambda: None) for _ in range(2 if with_cache else 1)]
    first, fault = replies[0], ""
    if not (first.text or first.tokens.output):
        fault = first.fault or "the reply was empty"
    elif first.text.strip() and not first.text.lstrip().startswith("{"):
        fault = "the reply was not JSON, so the server does not enforce a schema"
    return Probe(job, choice, tuple(reply.tokens for reply in replies), fault)
