"""Learning from the issues that the curator wrote before Masthead."""

from collections.abc import Sequence

from masthead.domain.errors import MastheadError
from masthead.domain.history.summary import clipped
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.voice.past_issues import ISSUES_READ, AlreadyRun, PastIssue, Voice, measured_voice, passages
from masthead.prompts.voice.guide import DescribeVoice
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.setup.asking import ask_once
from masthead.store.history import History

HEADLINES = 3  # of each issue


def voice_of(context: Context, panel: Panel, models: Models, issues: Sequence[PastIssue]) -> tuple[Voice, str]:
    """With the reason, if no language model described it."""
    if not (texts := passages(issues)):
        raise MastheadError("Those issues have too little prose to learn from. Give some with their whole text.")
    headlines = [clipped(headline) for issue in issues[:ISSUES_READ] for headline in _headlines(issue)[:HEADLINES]]
    question = DescribeVoice(panel=panel, passages=texts, headlines=list(dict.fromkeys(headlines)))
    if isinstance(reply := ask_once(context, models, question), Missing):
        return measured_voice(texts), reply.reason
    return question.voice(reply), ""


def note_stories(context: Context, panel: Panel, issues: Sequence[PastIssue]) -> int:
    """Gives how many are now known to have run."""
    noted = History(context.table).already_run.update(lambda old: (old or AlreadyRun()).with_links_of(issues), panel.id)
    return len(noted.articles)


def _headlines(issue: PastIssue) -> list[str]:
    headings = (" ".join(block.sentences) for block in issue.blocks if block.kind == "heading")
    return [headline for headline in (issue.title, *headings) if headline]
