"""What each model in use costs. No budget can stop a model that has no price, so it is not called."""

from contextlib import suppress

from masthead.domain.errors import Stopped
from masthead.domain.llm.models import FREE, ModelChoice, Models, Price
from masthead.steps.context import Context


def prices(context: Context, models: Models) -> dict[str, Price]:
    return {choice.name: price(context, choice) for choice in models.in_use}


def known_prices(context: Context, models: Models) -> dict[str, Price]:
    """For an estimate, which needs no key and refuses nothing."""
    known = {}
    for choice in models.in_use:
        with suppress(Stopped):
            known[choice.name] = price(context, choice)
    return known


def price(context: Context, choice: ModelChoice) -> Price:
    if listed := context.limits.prices.get(choice.name):
        return listed
    if context.model(choice.provider).free:
        return FREE
    example = f'{{"{choice.name}": {{"input": 2, "output": 10}}}}'
    raise Stopped(
        f"{choice.name} has no price, so no budget could stop it. Check the name, or give its dollars "
        f"for a million tokens: MASTHEAD_PRICES='{example}'."
    )
