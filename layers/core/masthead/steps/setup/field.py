"""Drafting a panel from what the curator says of their readers."""

from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.setup.field import Field, plain_field
from masthead.domain.setup.newsletter import Newsletter
from masthead.prompts.setup.field import DraftPanel
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.setup.asking import ask_once


def draft_field(context: Context, models: Models, newsletter: Newsletter, starter: Panel) -> tuple[Field, str]:
    """With the reason, if no language model drafted it."""
    question = DraftPanel(panel=starter, newsletter=newsletter)
    if isinstance(reply := ask_once(context, models, question), Missing):
        return plain_field(newsletter, starter), reply.reason
    return question.field(reply), ""
