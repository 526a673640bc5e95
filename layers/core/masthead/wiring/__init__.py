"""The one assembly point. Adapters are imported when first wanted, so that nothing pays for an SDK it does not use."""

import datetime as dt
import os
import threading
from functools import cache, partial

from masthead import project
from masthead.domain.errors import MastheadError
from masthead.domain.llm.choice import models_for
from masthead.domain.llm.models import EXTRACTIVE, Models, Provider
from masthead.domain.panel.panel import Panel
from masthead.ports import Access, Model, Table
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.wiring import providers


def context(settings: Settings) -> Context:
    lock = threading.Lock()
    build = cache(lambda provider: providers.connect(provider, _access(settings)))

    def model(provider: Provider) -> Model:
        with lock:
            return build(provider)

    return Context(table=table(settings), model=model, limits=settings)


def present(context: Context, settings: Settings) -> dt.datetime:
    """Now, in the curator's time zone."""
    return context.now().astimezone(settings.timezone)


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
    from masthead.adapters.documents.decoding import decoded

    folder = project.panel_folder(name_or_folder or settings.panel) / "templates"
    files = (path for path in sorted(folder.glob("*")) if path.is_file() and not path.name.startswith("."))
    found = {path.name: decoded(path.read_bytes()) for path in files}
    if found:
        render.check_templates(found)
    return found


def models(settings: Settings, for_panel: Panel, model: str | None = None) -> Models:
    """With no model named, Claude if it can be paid for. A stack never falls back to the extractive model."""
    model = model or settings.model or ("claude" if _can_pay_for_claude(settings) else EXTRACTIVE)
    if model == "openai":
        model = f"openai:{settings.openai_model or 'default'}"
    return models_for(for_panel, model)


def _can_pay_for_claude(settings: Settings) -> bool:
    return bool(settings.table or settings.anthropic_aws_workspace or secret(settings, "ANTHROPIC_API_KEY"))


def secret(settings: Settings, variable: str) -> str | None:
    """A key, by its name in the environment. A stack holds it in SSM."""
    if not settings.stored_secrets_only and (value := os.environ.get(variable, "").strip()):
        return value
    if not settings.secrets:
        return None
    from masthead.adapters.aws.secrets import read_secret

    return read_secret(f"{settings.secrets}/{secret_name(variable)}")


def secret_name(variable: str) -> str:
    """ANTHROPIC_API_KEY is anthropic-api-key in SSM."""
    return variable.removeprefix("MASTHEAD_").lower().replace("_", "-")


def how_to_set(settings: Settings, variable: str) -> str:
    """The cure for a missing or wrong key, without its full stop."""
    return f"Store it in SSM at {settings.secrets}/{secret_name(variable)}" if settings.secrets else f"Set {variable}"


def _access(settings: Settings) -> Access:
    ours = {Settings.variable(name): value for name, value in settings if isinstance(value, str)}
    return Access(
        settings={**os.environ, **ours},
        secret=partial(secret, settings),
        how_to_set=partial(how_to_set, settings),
        call_seconds=settings.call_seconds,
        concurrency=settings.concurrency,
    )
