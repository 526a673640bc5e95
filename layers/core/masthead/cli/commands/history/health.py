"""`masthead health`."""

from typing import TYPE_CHECKING

import typer

from masthead.cli import options
from masthead.cli.columns import say_table
from masthead.cli.terminal import say, say_json

if TYPE_CHECKING:
    from masthead.steps.history.health import HealthReport


def register(app: typer.Typer) -> None:
    app.command()(health)


def health(
    as_json: options.Json = False,
    panel: options.Panel = None,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Read the panel's nine alarms, and see which members and feeds earn their place."""
    from masthead.cli.history import panel_in_use
    from masthead.cli.workspace import open_workspace
    from masthead.steps.history.health import health_report

    workspace = open_workspace(stack, sample)
    found = health_report(workspace.context, panel_in_use(workspace, panel))
    if as_json:
        say_json(
            {
                "issues": len(found.issues),
                "alarms": [reading.model_dump() for reading in found.readings],
                "members": [member.model_dump() for member in found.members],
                "feeds": [feed.model_dump() for feed in found.feeds],
                "close_readings": found.close_readings and found.close_readings.model_dump(),
            }
        )
    else:
        _say_alarms(found)
        if found.issues:
            _say_contributions(found)


def _say_alarms(found: "HealthReport") -> None:
    say_table(
        ("Alarm", "State", "Figure"),
        ((r.title, "ALARM" if r.state == "alarm" else r.state_name, r.figure) for r in found.readings),
    )
    for reading in found.readings:
        if reading.cure:
            say(f"\n{reading.title}: {reading.cure}")
    if close := found.close_readings:
        say(f"\nA close reading overturned {close.overturned} first verdicts.")
        say(f"{close.picks_near_the_cut} printed stories only just got one. {close.cure}".strip())


def _say_contributions(found: "HealthReport") -> None:
    from masthead.domain.values import counted

    extractive = all(issue.provisional for issue in found.issues)
    caveat = ", in which no language model took part" if extractive else ""
    say(f"\nOver {counted(len(found.issues), 'issue')}{caveat}:\n")
    say_table(
        ("Member", "Backed", "Of those printed", "Lone finds printed", "Of your picks", "Disputes won"),
        ((m.name, m.backed, m.printed, m.finds, m.curator_picks, m.disputes_won) for m in found.members),
    )
    say()
    say_table(
        ("Printed", "Marked up", "Shortlisted", "In the pool", "Feed"),
        ((f.printed, f.marked_up, f.shortlisted, f.pooled, f.title or f.feed) for f in found.feeds),
    )
