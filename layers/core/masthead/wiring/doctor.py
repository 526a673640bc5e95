"""The checks behind `masthead doctor`. None of them spends money, posts or stores anything."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from masthead import project, wiring
from masthead.domain.articles.addresses import host, is_web
from masthead.domain.curation.current import by_issue
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.feeds import Feed
from masthead.domain.llm.models import Provider
from masthead.domain.panel.checks import cautions
from masthead.domain.panel.panel import Panel
from masthead.domain.values import counted
from masthead.ports import Busy
from masthead.ports.web import Unreadable
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.ingest.fetching import fetch_each
from masthead.store.backup.transfer import refuse_half_imported
from masthead.store.ingest.feeds import Feeds
from masthead.store.schedule import Schedule


@dataclass(frozen=True)
class Diagnosis:
    text: str  # for a fault, the cause and then the cure
    fault: bool = False


def _fault(text: str) -> Diagnosis:
    return Diagnosis(text, fault=True)


@dataclass(frozen=True)
class Doctor:
    context: Context
    settings: Settings
    stack: str | None = None
    panel_name: str | None = None
    model: str | None = None

    def findings(self) -> Iterator[tuple[str, Diagnosis]]:
        """Each with its subject. One check's failure does not keep the others from being made."""
        checks: dict[str, Callable[[], Iterator[Diagnosis]]] = {
            "Panel": self._check_panel,
            "Models": self._check_models,
            "Feeds": self._check_feeds,
            "Data": self._check_data,
            "Slack": self._check_slack,
            "Stack": self._check_stack,
        }
        for subject, check in checks.items():
            try:
                yield from ((subject, finding) for finding in check())
            except MastheadError as error:
                yield subject, _fault(str(error))

    @cached_property
    def _panel(self) -> Panel:
        return wiring.panel(self.settings, self.panel_name)

    @property
    def _on_stack(self) -> str:
        return f" --stack {self.stack}" if self.stack else ""

    def _check_panel(self) -> Iterator[Diagnosis]:
        if self.stack and not self.panel_name and not project.own_project():
            yield _fault("Outside the stack's project, a shipped panel stands in for its own. Work in that folder.")
        wiring.templates(self.settings, self.panel_name)
        yield from map(_fault, cautions(self._panel))
        folder = project.panel_folder(self.panel_name or self.settings.panel)
        yield Diagnosis(f"{self._panel.name}, with {counted(len(self._panel.members), 'member')}, in {folder}.")

    def _check_models(self) -> Iterator[Diagnosis]:
        settings = self.settings.as_deployed() if self.stack else self.settings
        try:
            panel = self._panel
        except MastheadError:
            panel = wiring.panel(settings, str(project.PERSONAS / "newsletter"))  # so that the key is still checked
        models = wiring.models(settings, panel, self.model)
        if models.provisional and not (self.model or settings.model):
            yield _fault("There is no Claude key, so runs only quote. Set ANTHROPIC_API_KEY, or MASTHEAD_MODEL.")
            return
        used = [*models.jobs.values(), *(models.choose("verdict", member) for member in models.members)]
        for name, provider in {choice.name: choice.provider for choice in used}.items():
            yield _check_model(settings, name, provider)

    def _check_feeds(self) -> Iterator[Diagnosis]:
        if not (feeds := Feeds(self.context.table).subscribed()):
            raise MastheadError(f"There are none. Add some: masthead feeds import FILE{self._on_stack} (or --starter).")
        errors = self._feed_errors(feeds)
        for feed in feeds:
            if error := errors.get(feed.key):
                yield _fault(f"{feed.name}: {error}. Correct or remove it with `masthead feeds`.")
        if sound := len(feeds) - len(errors):
            yield Diagnosis(f"{sound:,} of {counted(len(feeds), 'feed')} could be read when last tried.")

    def _feed_errors(self, feeds: list[Feed]) -> dict[str, str]:
        """The record speaks for the feeds that have one. The rest are read now."""
        from masthead.wiring.feeds import web

        errors = {feed.key: feed.last_error for feed in feeds if feed.failures}
        if self.stack:
            errors |= {feed.key: "a stack cannot read a laptop's file" for feed in feeds if not is_web(feed.url)}
        untried = [feed for feed in feeds if feed.status == "new" and feed.key not in errors]
        reader, trusted = web(self.settings), {host(feed.url) for feed in feeds}
        readings = fetch_each(
            self.context, "Reading feeds", untried, lambda f: f.url, lambda f: reader.feed(f.url, f.validators, trusted)
        )
        return errors | {feed.key: str(reading) for feed, reading in readings if isinstance(reading, Unreadable)}

    def _check_data(self) -> Iterator[Diagnosis]:
        refuse_half_imported(self.context.table)
        weeks = [state for state in self.context.runs.states.values() if state.kind == "week"]
        latest = by_issue(weeks)[-1].latest if weeks else None
        if latest and latest.status == "failed":
            yield _fault(f"The run {latest.id} failed: {latest.error} Resume it with `masthead run{self._on_stack}`.")
        else:
            yield Diagnosis(f"{counted(len(weeks), 'run')} in {self.settings.table or self.settings.home}.")

    def _check_slack(self) -> Iterator[Diagnosis]:
        from masthead.wiring.slack import diagnose

        settings = self.settings.as_deployed() if self.stack else self.settings
        if not settings.slack_channel:
            yield Diagnosis("Not set up. It is optional.")
        elif faults := diagnose(settings):
            yield from map(_fault, faults)
        else:
            yield Diagnosis(f"The app can use the channel {settings.slack_channel}.")

    def _check_stack(self) -> Iterator[Diagnosis]:
        if not self.stack:
            return
        from masthead.adapters.aws.cloudwatch import alarms

        today = self.context.now().astimezone(self.settings.timezone).date()
        until = Schedule(self.context.table).paused_until(today)
        yield Diagnosis(f"{self.stack} is deployed" + (f", and paused through {until}." if until else "."))
        found = alarms(self.stack)
        yield from (_fault(f"The alarm {name} is on. {advice}") for name, advice in found.ringing.items())
        if not found.listeners:
            yield _fault("Nobody is told of alarms. Deploy with AlarmEmail, and follow the link that AWS mails to it.")


def _check_model(settings: Settings, name: str, provider: Provider) -> Diagnosis:
    from masthead.adapters.models.claude import Claude

    model = wiring.context(settings).model(provider)
    if not isinstance(model, Claude):
        return Diagnosis(f"{name} is set up. It was not called.")
    try:
        model.verify(name)
    except Busy as busy:
        raise MastheadError(f"The key could not be checked: {busy}. Check the connection, and try again.") from busy
    return Diagnosis(f"Claude accepts the key for {name}.")
