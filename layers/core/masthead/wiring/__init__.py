"""The one assembly point. Adapters are imported when first wanted, so that nothing pays for an SDK it does not use."""

import threading
from functools import cache
from typing import TYPE_CHECKING

from masthead import project
from masthead.domain.errors import MastheadError, Stopped
from masthead.domain.llm.choice import models_for
from masthead.domain.llm.models import EXTRACTIVE, LIST_PRICES, OPENAI_PREFIX, Models, Provider
from masthead.domain.panel.panel import Panel
from masthead.ports import Model, Table
from masthead.settings import Settings
from masthead.steps.context import Context, Limits

if TYPE_CHECKING:
    from pydantic import SecretStr


def context(settings: Settings) -> Context:
    lock = threading.Lock()
    build = cache(lambda provider: _model(provider, settings))

    def model(provider: Provider) -> Model:
        with lock:
            return build(provider)

    limits = Limits(
        concurrency=settings.concurrency,
        call_seconds=settings.call_seconds,
        backoff_seconds=settings.backoff_seconds,
        run_budget=settings.run_budget,
        day_budget=settings.day_budget,
        prices={**LIST_PRICES, **settings.prices},
    )
    return Context(table=table(settings), model=model, limits=limits)


def table(settings: Settings) -> Table:
    if settings.table:
        import boto3

        from masthead.adapters.storage.dynamodb import DynamoTable

        return DynamoTable(boto3.client("dynamodb"), settings.table)
    from masthead.adapters.storage.sqlite import SqliteTable

    try:
        settings.home.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MastheadError(f"Cannot make {settings.home}: {error.strerror}. Set MASTHEAD_HOME.") from error
    return SqliteTable(settings.home / "masthead.db")


def panel(settings: Settings, name_or_folder: str | None = None) -> Panel:
    from masthead.adapters.panel.files import read_panel

    if not (folder := project.panel_folder(name_or_folder or settings.panel)).exists():
        shipped = ", ".join(sorted(path.parent.name for path in project.PERSONAS.glob("*/panel.toml")))
        raise MastheadError(f"There is no panel {folder}. Give a folder that has a panel.toml, or one of: {shipped}.")
    return read_panel(folder)


def templates(settings: Settings, name_or_folder: str | None = None) -> dict[str, str]:
    """The curator's replacements for the issue's templates, checked before any money is spent."""
    from masthead import render

    folder = project.panel_folder(name_or_folder or settings.panel) / "templates"
    files = (path for path in sorted(folder.glob("*")) if path.is_file() and not path.name.startswith("."))
    found = {path.name: path.read_text(encoding="utf-8-sig", errors="replace") for path in files}
    if found:
        render.check_templates(found)
    return found


def models(settings: Settings, for_panel: Panel, model: str | None = None) -> Models:
    """With no model named, Claude if there is a key to use. A stack never falls back to the extractive model."""
    model = model or settings.model or ("claude" if settings.anthropic_key or settings.table else EXTRACTIVE)
    if model == "openai":
        model = OPENAI_PREFIX + (settings.openai_model or "default")
    return models_for(for_panel, model)


def secret(settings: Settings, name: str, local: "SecretStr | None") -> str | None:
    """A key from the environment or, on a stack, from its SSM path."""
    if local or not settings.secrets:
        return local.get_secret_value() if local else None
    from masthead.adapters.aws.secrets import read_secret

    return read_secret(f"{settings.secrets}/{name}")


def _model(provider: Provider, settings: Settings) -> Model:
    if provider == "extractive":
        from masthead.adapters.models.extractive import Extractive

        return Extractive()
    if provider == "openai":
        from masthead.adapters.models.openai import OpenAICompatible

        if not settings.openai_url:
            raise Stopped("No OpenAI-compatible server is set. Set OPENAI_BASE_URL, as in http://localhost:11434/v1.")
        key = secret(settings, "openai-api-key", settings.openai_key)
        return OpenAICompatible(settings.openai_url, key, settings.call_seconds, settings.concurrency)
    if not (key := secret(settings, "anthropic-api-key", settings.anthropic_key)):
        cure = f"Store one in SSM at {settings.secrets}/anthropic-api-key" if settings.secrets else None
        raise Stopped(f"There is no Claude key. {cure or 'Set ANTHROPIC_API_KEY, or use --model extractive'}.")
    from masthead.adapters.models.claude import Claude

    return Claude(key, settings.anthropic_url, settings.call_seconds)
