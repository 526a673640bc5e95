"""The providers of models. Each is imported when first wanted, so that nothing pays for an SDK it does not use."""

from collections.abc import Callable
from pkgutil import resolve_name

from masthead.domain.errors import Stopped
from masthead.domain.llm.models import Provider
from masthead.ports import Access, Model

PROVIDERS: dict[Provider, str] = {  # `--model PROVIDER:NAME` reaches any that is added
    "claude": "masthead.adapters.models.claude:Claude",
    "openai": "masthead.adapters.models.openai:OpenAICompatible",
    "extractive": "masthead.adapters.models.extractive:Extractive",
}


def connect(provider: Provider, access: Access) -> Model:
    if provider not in PROVIDERS:
        raise Stopped(f"There is no provider {provider!r}. For an OpenAI-compatible server, use openai:NAME.")
    adapter: Callable[[Access], Model] = resolve_name(PROVIDERS[provider])
    return adapter(access)
