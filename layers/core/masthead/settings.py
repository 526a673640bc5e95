"""Settings, read once from the environment. Each is `MASTHEAD_` and its name in capitals, unless it has an alias."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Price


class Environment(BaseSettings):
    """A group of settings."""

    model_config = SettingsConfigDict(env_prefix="MASTHEAD_", env_ignore_empty=True, frozen=True, populate_by_name=True)

    @classmethod
    def read(cls, deployed: Mapping[str, str] | None = None) -> Self:
        """A stack's own values, as `Settings.deployed` holds them, come before the environment's."""
        given: dict[str, Any] = {name: value for name, value in (deployed or {}).items() if name in cls.model_fields}
        try:
            return cls(**given)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0]).upper()
            raise MastheadError(f"The setting MASTHEAD_{name} is wrong: {first['msg']}.") from error
        except SettingsError as error:
            raise MastheadError(f"A MASTHEAD_ setting is not valid JSON: {error}.") from error


class Settings(Environment):
    home: Path = Path(".masthead")
    panel: str = "newsletter"  # a shipped panel's name, or a folder
    model: str | None = None
    timezone: ZoneInfo = ZoneInfo("UTC")

    # On a stack
    table: str | None = None
    state_machine: str | None = None  # its ARN
    secrets: str | None = None  # the SSM path that holds the keys
    deployed: dict[str, str] = Field(default_factory=dict)  # with --stack, its outputs, by the names of settings

    # Models
    anthropic_key: SecretStr | None = Field(default=None, validation_alias="ANTHROPIC_API_KEY")
    anthropic_url: str | None = Field(default=None, validation_alias="ANTHROPIC_BASE_URL")
    openai_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    openai_url: str | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    openai_model: str | None = None
    concurrency: PositiveInt = 8
    call_seconds: PositiveFloat = 180
    backoff_seconds: NonNegativeFloat = 0.5

    # Money, in dollars
    run_budget: NonNegativeFloat = 25
    day_budget: NonNegativeFloat = 2
    prices: dict[str, Price] = Field(default_factory=dict)  # JSON, laid over the list prices

    # Feeds
    user_agent: str = "Masthead/0.1 (a feed reader for one newsletter's curator)"
