"""`masthead feeds`: the curator's list of feeds, and the health of each."""

import datetime as dt
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from masthead.cli import options
from masthead.cli.terminal import notice, say, say_json
from masthead.domain.errors import MastheadError

if TYPE_CHECKING:
    from masthead.domain.ingest.feeds import Feed


def register(app: typer.Typer) -> None:
    feeds = typer.Typer(help="Keep the list of feeds, and see how each is doing.", no_args_is_help=True)
    feeds.command("add")(add)
    feeds.command("import")(import_)
    feeds.command("export")(export)
    feeds.command("list")(list_)
    feeds.command("remove")(remove)
    feeds.command("check")(check)
    app.add_typer(feeds, name="feeds")


def add(
    address: Annotated[str, typer.Argument(help="A feed's address or file, its site's address, or an account.")],
    stack: options.Stack = None,
) -> None:
    """Add a feed, a site's feed, a mail folder (imap:FOLDER) or Readwise Reader (readwise)."""
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.subscriptions import add_feed
    from masthead.wiring.sources import sources

    workspace = open_workspace(stack)
    say(add_feed(workspace.context, sources(workspace.settings), address, files=not stack))


def import_(
    source: Annotated[str | None, typer.Argument(metavar="[FILE]", help="An OPML file or a list of addresses.")] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Import the bundled go-to-market feeds.")] = False,
    stack: options.Stack = None,
) -> None:
    """Add every feed in a file, which may be on the web. None is read until the next ingest."""
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.subscriptions import import_feeds
    from masthead.wiring.sources import STARTER, sources

    if starter == (source is not None):
        raise MastheadError("Say what to import: either a file or --starter.")
    workspace = open_workspace(stack)
    listing = str(STARTER) if source is None else source
    imported = import_feeds(workspace.context, sources(workspace.settings).web, listing, files=not stack)
    for line in imported.left_out:
        notice(line)
    say(imported.summary)


def export(
    file: Annotated[Path | None, typer.Argument(help="Where to write it, in place of standard output.")] = None,
    stack: options.Stack = None,
) -> None:
    """Write the list as OPML, without mail folders and Readwise."""
    from masthead.adapters.sources.feeds.lists import as_opml
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.subscriptions import subscribed

    opml = as_opml(subscribed(open_workspace(stack).context))
    if file:
        file.write_text(opml, encoding="utf-8")
        notice(f"Wrote {file}.")
    else:
        say(opml.rstrip())


def list_(as_json: options.Json = False, stack: options.Stack = None) -> None:
    """Show each feed's status, last success, last error and articles a week."""
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.subscriptions import subscribed

    workspace = open_workspace(stack)
    feeds = subscribed(workspace.context)
    if as_json:
        say_json([_health(feed) for feed in feeds])
    elif not feeds:
        notice("There are no feeds yet. Add some: masthead feeds import FILE (or --starter).")
    else:
        zone = workspace.settings.timezone
        say(f"{'STATUS':8} {'LAST SUCCESS':16} {'A WEEK':>6}  FEED")
        for feed in feeds:
            say(f"{feed.status:8} {_when(feed.last_success, zone):16} {feed.articles_a_week:6.1f}  {feed.name}")
            if feed.last_error:
                say(f"{'':34}last error, {_when(feed.last_error_at, zone)}: {feed.last_error}")


def remove(
    feed: Annotated[str, typer.Argument(help="The feed's address, title or site.")], stack: options.Stack = None
) -> None:
    """Stop reading a feed. Its articles stay."""
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.subscriptions import remove_feed
    from masthead.wiring.sources import sources

    workspace = open_workspace(stack)
    say(f"Removed {remove_feed(workspace.context, sources(workspace.settings).web, feed).name}.")


def check(
    feed: Annotated[str, typer.Argument(help="A feed's address or file.")], as_json: options.Json = False
) -> None:
    """Read one feed and show its entries. Nothing is stored."""
    from masthead.domain.values import counted
    from masthead.settings import Settings
    from masthead.steps.ingest.subscriptions import preview
    from masthead.wiring.sources import sources

    contents = preview(sources(Settings.read()), feed, dt.datetime.now(dt.UTC))
    if as_json:
        entries = [
            {"title": entry.title, "url": entry.url or entry.unresolved or None, "published": _iso(entry.published)}
            for entry in contents.entries
        ]
        say_json({"title": contents.title, "entries": entries})
        return
    say(f"{contents.title or feed}: {counted(len(contents.entries), 'entry', 'entries')}")
    for entry in contents.entries:
        day = f"{entry.published:%Y-%m-%d}" if entry.published else "undated"
        say(f"{day:10}  {entry.title}  {entry.url or entry.unresolved}".rstrip())


def _health(feed: "Feed") -> dict[str, object]:
    return {
        "url": feed.address,
        "title": feed.title,
        "status": feed.status,
        "last_success": _iso(feed.last_success),
        "last_error": feed.last_error or None,
        "articles_a_week": feed.articles_a_week,
    }


def _iso(moment: dt.datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None


def _when(moment: dt.datetime | None, zone: dt.tzinfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}" if moment else "never"
