"""Jinja, sandboxed, with every value escaped for the kind of file that is being filled."""

import base64
import hashlib
import traceback
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, DictLoader, PackageLoader, PrefixLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

from masthead.domain.errors import MastheadError
from masthead.render.issue import markdown
from masthead.render.issue.merge_tags import defused
from masthead.render.issue.view import Link, Paragraph
from masthead.render.text import one_line, web_address

REPLACEABLE = ("issue.md", "issue.html")
PARTIAL = "_"  # begins the name of a file that a template includes


def fill(name: str, replacements: Mapping[str, str], /, **variables: object) -> str:
    """Render a template: the curator's if they have one of that name, or else the shipped one."""
    if name not in replacements:
        return _shipped(name.endswith(".md")).get_template(name).render(variables)
    try:
        return _environment(name.endswith(".md"), replacements).get_template(name).render(variables)
    except Exception as error:  # a template is a program, and can fail in any way
        raise MastheadError(
            f"The template {_place(error, name)}: {one_line(str(error)).rstrip('.')} ({type(error).__name__}). "
            "Correct it, or remove it from the panel's templates folder."
        ) from error


def check_names(replacements: Mapping[str, str]) -> None:
    for name in replacements:
        if name not in REPLACEABLE and not name.startswith((PARTIAL, ".")):
            raise MastheadError(
                f"The template {one_line(name)} replaces nothing. Name it {' or '.join(REPLACEABLE)}, "
                f"or begin its name with {PARTIAL} if one of those includes it."
            )


@cache
def _shipped(is_markdown: bool) -> ImmutableSandboxedEnvironment:
    return _environment(is_markdown, {})


def _environment(is_markdown: bool, replacements: Mapping[str, str]) -> ImmutableSandboxedEnvironment:
    shipped = PackageLoader("masthead.render")
    finalize: Callable[[object], Markup] = _as_markdown if is_markdown else _as_html
    environment = ImmutableSandboxedEnvironment(
        loader=ChoiceLoader([DictLoader(replacements), PrefixLoader({"masthead": shipped}), shipped]),
        # On for Markdown too: it is what marks a macro's result as already escaped.
        autoescape=True,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["web_address"] = web_address
    environment.filters["cell"] = lambda text: Markup(markdown.escape(text).replace("|", "&#124;"))
    return environment


def _as_markdown(value: object) -> Markup:
    match value:
        case Markup():
            return value
        case Paragraph():
            return Markup(markdown.line(value))
        case Link():
            return Markup(markdown.link(value))
    return Markup(markdown.escape(str(value)))


def _as_html(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup(defused(str(escape(value.text if isinstance(value, Paragraph | Link) else str(value)))))


def _place(error: Exception, name: str) -> str:
    if isinstance(error, TemplateSyntaxError):
        return f"{error.name or name} is broken at line {error.lineno}"
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
    return f"{name} is broken" + (f" at line {lines[0]}" if lines else "")


def own_script(name: str) -> dict[str, str]:
    """A page's one script, with the hash by which its security policy allows it."""
    script = (files("masthead.render") / "templates" / name).read_text(encoding="utf-8")
    return {
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
