"""`--stack NAME`: the settings that a deployed stack's functions have, for a command on a laptop."""

from pydantic.alias_generators import to_snake

from masthead.domain.errors import MastheadError
from masthead.settings import Settings

_ESSENTIAL = {"table", "state_machine", "secrets"}


def settings_of(stack_name: str, settings: Settings) -> Settings:
    """Each output stands for the setting of its name: `StateMachine` for MASTHEAD_STATE_MACHINE."""
    from masthead.adapters.aws.cloudformation import outputs

    deployed = {to_snake(name): value for name, value in outputs(stack_name).items()}
    if not deployed.keys() >= _ESSENTIAL:
        raise MastheadError(f"The stack {stack_name} is not a Masthead stack. Give the name in samconfig.toml.")
    return settings.on_stack(deployed)
