"""`masthead ingest`: the day's work alone."""

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(ingest)


def ingest(
    feeds: options.Feeds = None,
    sample: options.Sample = False,
    as_of: options.AsOf = None,
    model: options.Model = None,
    panel: options.Panel = None,
    no_pages: options.NoPages = False,
    stack: options.Stack = None,
) -> None:
    """Read the feeds and classify what is new."""
    from masthead.cli import day, running
    from masthead.cli.terminal import say
    from masthead.cli.workplace import workplace

    place = workplace(stack, sample)
    members = place.week_panel(panel)
    cast, present, feeds = place.cast(members, model), place.present(as_of), place.feeds(feeds)
    with running.one_at_a_time(place):
        say(day.read_feeds(place, feeds, present, pages=not (no_pages or sample)))
        say(day.classify_pending(place, members, cast, present))
