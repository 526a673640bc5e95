"""What the panel's record says of the panel itself."""

from typing import Literal

from masthead.domain.values import Value


class AlarmReading(Value):
    name: str
    state: Literal["ok", "alarm", "too_little_history"]
    figure: str
    cure: str = ""

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def state_name(self) -> str:
        return self.state.replace("_", " ")
