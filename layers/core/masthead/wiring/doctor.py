"""The checks behind `masthead doctor`. None of them posts or stores anything, and only `--live` spends money."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from masthead import project, wiring
from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Models, Usage
from masthead.domain.panel.checks import cautions
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.current import by_issue
from masthead.domain.values import counted
from masthead.ports import Busy
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.ingest.subscriptions import check_feeds
from masthead.steps.llm.prices import price, prices
from masthead.steps.llm.probe import probes
from masthead.store.backup.transfer import refuse_half_imported
from masthead.store.schedule import Schedule
from masthead.wiring.sources import sources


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
    live: bool = False

    def findings(self) -> Iterator[tuple[str, Diagnosis]]:
        """Each with its subject. One check's failure does not keep the others from being made."""
        checks: dict[str, Callable[[], Iterator[Diagnosis]]] = {
            "Panel": self._check_panel,
            "Models": self._check_models,
            "Feeds": self._check_feeds,
            "Data": self._check_data,
            "Delivery": self._check_delivery,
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
        context = wiring.context(settings)
        try:
            for choice in models.in_use:
                context.model(choice.provider).verify(choice.name)
                cost = "is free" if price(context, choice).is_free else "has a price"
                yield Diagnosis(f"{choice.name} can be used, and {cost}.")
            if self.live:
                yield from _live(context, panel, models)
        except Busy as busy:
            yield _fault(f"The models could not be checked: {busy}. Check the connection, and try again.")

    def _check_feeds(self) -> Iterator[Diagnosis]:
        settings = self.settings.as_deployed() if self.stack else self.settings
        if not (checked := check_feeds(self.context, sources(settings), files=not self.stack)):
            raise MastheadError(f"There are none. Add some: masthead feeds import FILE{self._on_stack} (or --starter).")
        faults = [
            f"{feed.name}: {cause}. Correct or remove it with `masthead feeds`." for feed, cause in checked if cause
        ]
        yield from map(_fault, faults)
        if sound := len(checked) - len(faults):
            yield Diagnosis(f"{sound:,} of {counted(len(checked), 'feed')} could be read when last tried.")

    def _check_data(self) -> Iterator[Diagnosis]:
        refuse_half_imported(self.context.table)
        weeks = [state for state in self.context.runs.states.values() if state.is_issue]
        latest = by_issue(weeks)[-1].latest if weeks else None
        if latest and latest.status == "failed":
            yield _fault(f"The run {latest.id} failed: {latest.error} Resume it with `masthead run{self._on_stack}`.")
        else:
            yield Diagnosis(f"{counted(len(weeks), 'run')} in {self.settings.table or self.settings.home}.")

    def _check_delivery(self) -> Iterator[Diagnosis]:
        from masthead.wiring.delivery import targets

        if not (found := targets(self.settings.as_deployed() if self.stack else self.settings)):
            yield Diagnosis("No service is set up, so you paste the issue yourself.")
        for connect in found:
            try:
                (target := connect()).check()
                yield Diagnosis(f"{target.NAME} accepts the key.")
            except MastheadError as error:
                yield _fault(str(error))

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
        from masthead.adapters.aws.cloudformation import outputs
        from masthead.adapters.aws.cloudwatch import alarms

        today = self.context.now().astimezone(self.settings.timezone).date()
        until = Schedule(self.context.table).paused_until(today)
        yield Diagnosis(f"{self.stack} is deployed" + (f", and paused through {until}." if until else "."))
        if outputs(self.stack).get("Memory") == "512":
            yield Diagnosis(
                "Its functions have 512 MB, which is all that a new AWS account may allow. "
                "If Slack or the desk is slow, deploy with Memory=1769; if AWS refuses, ask its support for more."
            )
        found = alarms(self.stack)
        yield from (_fault(f"The alarm {name} is on. {advice}") for name, advice in found.ringing.items())
        if not found.listeners:
            yield _fault("Nobody is told of alarms. Deploy with AlarmEmail, and follow the link that AWS mails to it.")


def _live(context: Context, panel: Panel, models: Models) -> Iterator[Diagnosis]:
    rates, spent = prices(context, models), Usage()
    for probe in probes(context, panel, models):
        name = probe.model.name
        spent = sum((Usage.of_call(name, tokens, rates) for tokens in probe.calls), spent)
        if probe.fault:
            yield _fault(f"{name} cannot do the job {probe.job}: {probe.fault}. Choose another model in panel.toml.")
        else:
            yield Diagnosis(f"{name} takes the schema of the job {probe.job}.")
        if probe.cache_was_read:
            yield Diagnosis(f"{name} read its cache.")
        elif probe.cache_was_read is not None and probe.model.provider == "claude":
            yield _fault(f"{name} did not read its cache, so a week would cost far more. Check ANTHROPIC_BASE_URL.")
        elif probe.cache_was_read is not None:
            yield Diagnosis(f"{name} reported no use of a cache.")
    yield Diagnosis(f"These {counted(spent.calls, 'call')} cost ${spent.usd:.4f}.")
