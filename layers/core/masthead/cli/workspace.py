"""What a command works on: the laptop's data, the sample's, or a deployed stack's."""

import datetime as dt
from dataclasses import dataclass
from typing import TYPE_CHECKING

from masthead import project, wiring
from masthead.cli.terminal import notice
from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.settings import Settings
from masthead.steps.context import Context

if TYPE_CHECKING:
    from masthead.wiring.issue_files import IssueFiles

SAMPLE_DAY = dt.date(2026, 12, 19)  # the sample's articles are from the week before it


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    context: Context
    sample: bool = False
    stack: str | None = None  # its name

    def files(self) -> "IssueFiles":
        from masthead.wiring.issue_files import IssueFiles

        return IssueFiles(self.context, self.settings.home)

    def week_panel(self, name_or_folder: str | None) -> Panel:
        if self.stack and not name_or_folder and not project.own_project():
            notice("This is not the stack's project folder, so a shipped panel stands in for its own.")
        panel = wiring.panel(self.settings, name_or_folder)
        if not panel.makes_issues:
            raise MastheadError(f"The panel {panel.id} answers questions. Use it with `masthead ask`.")
        return panel

    def feeds(self, given: str | None) -> str | None:
        if self.sample and given:
            raise MastheadError("The sample has its own feeds. Leave out --feeds or --sample.")
        return str(project.SAMPLE / "feeds.opml") if self.sample else given

    def models(self, panel: Panel, model: str | None) -> Models:
        models = wiring.models(self.settings, panel, model)
        if models.provisional and not (model or self.settings.model):
            notice("ANTHROPIC_API_KEY is not set, so this uses the extractive model, which only quotes.")
        return models

    def present(self, as_of: str | None) -> dt.datetime:
        """Now, or the end of a day, in the curator's time zone."""
        if self.sample:
            if as_of and parse_date(as_of) != SAMPLE_DAY:
                notice(f"The sample is always the week that ends on {SAMPLE_DAY}.")
            return dt.datetime.combine(SAMPLE_DAY, dt.time.max, dt.UTC)
        if as_of is None:
            return self.context.now().astimezone(self.settings.timezone)
        return dt.datetime.combine(parse_date(as_of), dt.time.max, self.settings.timezone)


def open_workspace(stack: str | None = None, sample: bool = False) -> Workspace:
    settings = Settings.read()
    if sample and stack:
        raise MastheadError("The sample keeps its data apart, on this machine. Leave out --stack or --sample.")
    if sample:
        # The curator's own panel may be on another subject, and would find the whole sample off topic.
        settings = settings.apart(settings.home / "sample", panel=str(project.PERSONAS / "newsletter"))
    if stack:
        from masthead.wiring.stack import settings_of

        settings = settings_of(stack, settings)
    return Workspace(settings, wiring.context(settings), sample, stack)


def parse_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text.strip())
    except ValueError as error:
        raise MastheadError(f"{text!r} is not a date. Write it as YYYY-MM-DD, as in 2026-12-19.") from error
