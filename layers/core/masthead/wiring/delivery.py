"""The newsletter service, if the curator has one."""

from pydantic import Field

from masthead import wiring
from masthead.settings import Environment, Settings
from masthead.steps.context import Context


class DeliverySettings(Environment):
    buttondown_url: str = Field(default="https://api.buttondown.com/v1", validation_alias="BUTTONDOWN_BASE_URL")


def deliver(context: Context, settings: Settings, run_id: str) -> str:
    """Safe to repeat. Gives a line that says what was done."""
    service = DeliverySettings.read()
    if not (key := wiring.secret(settings, "BUTTONDOWN_API_KEY")):
        return "Paste issue.html into your newsletter service."
    from masthead.adapters.delivery.buttondown import Buttondown
    from masthead.steps.delivery import deliver as step

    return step.deliver(context, Buttondown(service.buttondown_url, key), run_id)
