"""The newsletter services that the curator has set up."""

import os
from collections.abc import Callable, Mapping
from functools import partial

from masthead import wiring
from masthead.adapters.delivery.buttondown import Buttondown
from masthead.adapters.delivery.ghost import Ghost
from masthead.adapters.delivery.kit import Kit
from masthead.adapters.delivery.mailchimp import Mailchimp
from masthead.domain.errors import MastheadError
from masthead.ports.delivery import Target
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.delivery import deliver as step

TARGETS: tuple[type[Target], ...] = (Buttondown, Ghost, Kit, Mailchimp)


def deliver(context: Context, settings: Settings, run_id: str) -> str:
    """Safe to repeat. Gives a line that says what was done."""
    return step.deliver(context, targets(settings), run_id)


def targets(settings: Settings) -> list[Callable[[], Target]]:
    """A way to connect to each service that has any of its variables set."""
    found = {target: {name: wiring.secret(settings, name) or "" for name in target.NEEDS} for target in TARGETS}
    return [partial(_connect, settings, target, needs) for target, needs in found.items() if any(needs.values())]


def _connect(settings: Settings, target: type[Target], needs: Mapping[str, str]) -> Target:
    for name, value in needs.items():
        if not value:
            raise MastheadError(f"{target.NAME} is only partly set up. {wiring.how_to_set(settings, name)}.")
    return target({**os.environ, **needs})
