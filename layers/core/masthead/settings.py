"""Settings, read once from the environment. Each is `MASTHEAD_` and its name in capitals, unless it has an alias.

The limits that steps obey are inherited from `Limits`. Keys are no part of this: see `wiring.secret`.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

from pydantic import Field, NonNegativeFloat, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from masthead import project
from masthead.domain.errors import MastheadError
from masthead.steps.context import Limits


class Environment(BaseSettings):
    """A group of settings."""

    model_config = SettingsConfigDict(
        env_prefix="MASTHEAD_", env_ignore_empty=True, frozen=True, populate_by_name=True, str_strip_whitespace=True
    )

    @classmethod
    def read(cls, given: Mapping[str, Any] | None = None) -> Self:
        """What is given, by the names of fields, comes before the environment."""
        try:
            return cls(**{name: value for name, value in (given or {}).items() if name in cls.model_fields})
        except ValidationError as error:
            first = error.errors()[0]
            raise MastheadError(
                f"The setting {cls.variable(str(first['loc'][0]))} is wrong: {first['msg']}."
            ) from error
        except SettingsError as error:
            raise MastheadError(f"A MASTHEAD_ setting is not valid JSON: {error}.") from error

    @classmethod
    def variable(cls, name: str) -> str:
        """A field's name in the environment."""
        if name not in cls.model_fields:  # pydantic names a field by its alias, if it has one
            return name
        return str(cls.model_fields[name].validation_alias or f"MASTHEAD_{name.upper()}")


class Settings(Limits, Environment):
    model_config = Environment.model_config

    home: Path = Field(default_factory=project.data_folder)
    panel: str = "newsletter"  # a shipped panel's name, or a folder
    model: str | None = None
    timezone: ZoneInfo = ZoneInfo("UTC")

    # On a stack
    table: str | None = None
    state_machine: str | None = None  # its ARN
    secrets: str | None = None  # the SSM path that holds the keys
    stored_secrets_only: bool = False  # pass over the keys in this machine's environment
    api_url: str | None = None
    desk_url: str | None = None
    desk_worker: str | None = None  # the function that does the desk's slow work
    worker_function: str | None = Field(default=None, validation_alias="MASTHEAD_ERRAND_FUNCTION")

    # Slack
    slack_channel: str | None = None
    slack_curators: str = ""  # member ids, with commas between
    slack_digest_size: int = Field(default=15, ge=0, le=50)
    slack_url: str = "https://slack.com/api/"
    slack_pace_seconds: NonNegativeFloat = 1  # Slack allows about a post a second in a channel

    # Models
    anthropic_url: str | None = Field(default=None, validation_alias="ANTHROPIC_BASE_URL")
    anthropic_workspace: str | None = Field(default=None, validation_alias="ANTHROPIC_WORKSPACE_ID")
    anthropic_aws_workspace: str | None = Field(default=None, validation_alias="ANTHROPIC_AWS_WORKSPACE_ID")
    openai_url: str | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    openai_model: str | None = None

    # Feeds
    user_agent: str = "Masthead/0.1 (a feed reader for one newsletter's curator)"

    @property
    def curators(self) -> list[str]:
        return self.slack_curators.upper().replace(",", " ").split()

    def apart(self, home: Path, panel: str | None = None) -> Self:
        """For trials: data of its own on this machine, with no stack and no Slack."""
        unset = dict.fromkeys(("table", "state_machine", "secrets", "slack_channel"))
        return self.read(dict(self) | unset | {"home": home, "panel": panel or self.panel})

    def using(self, panel: str | None, model: str | None) -> Self:
        return self.read(dict(self) | {"panel": panel or self.panel, "model": model or self.model})

    def on_stack(self, outputs: Mapping[str, str]) -> Self:
        """A stack's outputs, by the names of fields, in place of this machine's settings."""
        # A laptop's run and a stack's can have the same id, so their files and locks are kept apart.
        home = self.home / "stacks" / outputs["table"]
        try:
            prices = json.loads(outputs["prices"]) if "prices" in outputs else self.prices
        except ValueError as error:
            raise MastheadError(f"The stack's Prices is not valid JSON: {error}. Correct it, and deploy.") from error
        return self.read({**dict(self), "slack_channel": None, **outputs, "home": home, "prices": prices})

    def as_deployed(self) -> Self:
        """For checking a stack: a key on this machine says nothing of the one that its functions will use."""
        return self.read(dict(self) | {"stored_secrets_only": True})
