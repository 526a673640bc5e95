"""Every kind of question that Masthead asks."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from masthead import prompts
from masthead.prompts.question import Question


def kinds() -> Iterator[type[Question[Any]]]:
    for found in pkgutil.walk_packages(prompts.__path__, f"{prompts.__name__}."):
        for value in vars(import_module(found.name)).values():
            is_question = isinstance(value, type) and issubclass(value, Question) and hasattr(value, "form")
            if is_question and value.__module__ == found.name:
                yield value
