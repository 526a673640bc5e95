"""A typed question, and the prompt that it renders to."""

import datetime as dt
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.llm.models import Job
from masthead.domain.panel.panel import Member, Panel
from masthead.prompts import fencing, fitting

if TYPE_CHECKING:
    import jinja2

# In characters. A model that rambles must not make a stage's result too large to store.
REPLY_LIMIT = 20_000  # for any one string of a reply
SENTENCE_LIMIT = 800  # for what was asked for as one sentence


class Form(BaseModel):
    """The schema of a reply. Every field is required, and ranges are checked in code: the API does not."""

    model_config = ConfigDict(
        frozen=True,
        str_strip_whitespace=True,
        str_max_length=REPLY_LIMIT,
        json_schema_extra={"additionalProperties": False},
    )


# The case of an enum's value can drift.
Lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Upper = BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)

F = TypeVar("F", bound=Form)


@dataclass(frozen=True, slots=True)
class Prompt:
    """In cache order: what never changes, what several calls share, and what is this call's alone."""

    system: str
    shared: str
    task: str
    cached: bool  # put a breakpoint after `system`, and another after `shared`
    schema: dict[str, Any]
    max_tokens: int
    abridged: bool = False  # passages stand in for sources that were too long
    own_sources: bool = False  # no other call shows the same `shared`, so caching it would only cost more

    @property
    def shared_is_cached(self) -> bool:
        return self.cached and bool(self.shared) and not self.own_sources

    @property
    def size(self) -> int:
        """In bytes, because other scripts take more tokens a character."""
        return len(f"{self.system}{self.shared}{self.task}{json.dumps(self.schema)}".encode())

    def again(self, reason: str) -> Self:
        """The second try."""
        retry = _templates().get_template("shared/again.md").render(reason=reason)
        return replace(self, task=f"{self.task}\n\n{retry}")


@dataclass(frozen=True, kw_only=True)
class Question(Generic[F]):
    """A subclass's fields are its template's variables. The template has the blocks system, shared and task."""

    form: ClassVar[type[Form]]
    template: ClassVar[str]
    job: ClassVar[Job]
    cached: ClassVar[bool] = False  # worth it only when other calls share the prefix and the schema
    own_sources: ClassVar[bool] = False  # they share only the system part
    max_tokens: ClassVar[int] = 8_000  # thinking counts toward it
    salvageable: ClassVar[bool] = False  # keep a second reply despite its faults: code repairs it
    essential: ClassVar[bool] = False  # no usable reply is an outage, because there is no plain default

    panel: Panel
    member: Member | None = None  # who is asked

    def faults(self, reply: F) -> list[str]:
        """What is wrong with a well-formed reply, in words that the second try is shown."""
        return []

    def schema(self) -> dict[str, Any]:
        return _schema(self.form)

    def cited(self) -> Iterable[Citation]:
        """The sentences that must be shown even if the sources have to be cut down."""
        return ()

    def prompt(self, today: dt.date | None = None, limit: int | None = None) -> Prompt:
        """Over `limit` bytes, passages stand in for the question's `evidence` or `document`."""
        variables = {field.name: getattr(self, field.name) for field in fields(self)}
        whole = self._rendered(variables, today)
        sources: Evidence = {"": variables["document"]} if "document" in variables else variables.get("evidence", {})
        if limit is None or whole.size <= limit or not sources:
            return whole

        def showing(size: int) -> Prompt:
            shown = fitting.abridged(sources, size, self.cited(), whole.task)
            fitted = {"document": shown[""]} if "document" in variables else {"evidence": shown}
            return replace(self._rendered(variables | fitted, today), abridged=True)

        size = limit - showing(0).size
        while (prompt := showing(size)).size > limit and size > 0:
            size -= max(prompt.size - limit, limit // 50)  # a passage that is cited may be shown twice
        return prompt

    def _rendered(self, variables: dict[str, Any], today: dt.date | None) -> Prompt:
        template = _templates().get_template(self.template)
        context = template.new_context(variables)
        system, shared, task = (
            "".join(template.blocks[name](context)).strip() if name in template.blocks else ""
            for name in ("system", "shared", "task")
        )
        dated = f"{system}\n\nToday is {today}." if today else system
        return Prompt(dated, shared, task, self.cached, self.schema(), self.max_tokens, own_sources=self.own_sources)


def one_sentence(text: str) -> str:
    """What was asked for as a sentence or two, on one line and short enough to store."""
    return " ".join(text.split())[:SENTENCE_LIMIT]


def percentage(confidence: int) -> int:
    """Repair a salvaged reply's confidence."""
    return max(0, min(100, confidence))


def percentage_faults(*confidences: int) -> list[str]:
    return [] if all(0 <= value <= 100 for value in confidences) else ["confidence must be from 0 to 100"]


@cache
def _schema(form: type[Form]) -> dict[str, Any]:
    return form.model_json_schema()


@cache
def _templates() -> "jinja2.Environment":
    import jinja2  # late: commands that ask nothing should not pay for it

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        finalize=fencing.data,  # every value is fenced; share markup with include, which is not a value
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"line": fencing.line, "numbered": fencing.numbered}
    return environment
