"""The checks in code that stand between a model's sentence and the reader."""

from masthead.domain.grounding.checks import check_fact, check_opinion

__all__ = ["check_fact", "check_opinion"]
