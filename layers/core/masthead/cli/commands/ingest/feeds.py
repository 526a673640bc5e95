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
    address: Annotated[str, typer.Argument(help="A feed's address or file, or the address of its site.")],
    stack: options.Stack = None,
) -> None:
    """Add a feed. Given a site, find its feed."""
    from masthead.cli.workspace import open_workspace
    from masthead.ports.web import Unreadable
    from masthead.steps.ingest.subscriptions import subscribe
    from masthead.wiring.feeds import web

    workspace = open_workspace(stack)
    try:
        feed = web(workspace.settings).discover(address)
    except Unreadable as error:
        raise MastheadError(f"Cannot add {address}: {error}. Check it, or give the feed's own address.") from error
    if cause := _unusable(feed, stack):
        raise MastheadError(f"Cannot add {address}: {cause}. Give its web address.")
    say(f"Added {feed.name}." if subscribe(workspace.context, [feed]) else f"{feed.name} is on the list already.")


def import_(
    source: Annotated[str | None, typer.Argument(metavar="[FILE]", help="An OPML file or a list of addresses.")] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Import the bundled go-to-market feeds.")] = False,
    stack: options.Stack = None,
) -> None:
    """Add every feed in a file, which may be on the web. None is read until the next ingest."""
    from masthead.cli.workspace import open_workspace
    from masthead.domain.ingest.feeds import distinct
    from masthead.domain.values import counted
    from masthead.steps.ingest.subscriptions import subscribe
    from masthead.wiring.feeds import STARTER, web

    if starter == (source is not None):
        raise MastheadError("Say what to import: either a file or --starter.")
    workspace = open_workspace(stack)
    usable = []
    for feed in distinct(web(workspace.settings).listed(str(STARTER) if source is None else source)):
        if cause := _unusable(feed, stack):
            notice(f"Left out {feed.name}: {cause}.")
        else:
            usable.append(feed)
    if not usable:
        raise MastheadError("None of those feeds can be used. Give their http or https addresses.")
    new = subscribe(workspace.context, usable)
    known = f"; {len(usable) - len(new):,} already on the list" if len(new) < len(usable) else ""
    say(f"Imported {counted(len(new), 'feed')}{known}.")


def export(
    file: Annotated[Path | None, typer.Argument(help="Where to write it, in place of standard output.")] = None,
    stack: options.Stack = None,
) -> None:
    """Write the list as OPML."""
    from masthead.adapters.sources.feeds.lists import as_opml
    from masthead.cli.workspace import open_workspace
    from masthead.store.ingest.feeds import Feeds

    opml = as_opml(Feeds(open_workspace(stack).context.table).subscribed())
    if file:
        file.write_text(opml, encoding="utf-8")
        notice(f"Wrote {file}.")
    else:
        say(opml.rstrip())


def list_(as_json: options.Json = False, stack: options.Stack = None) -> None:
    """Show each feed's status, last success, last error and articles a week."""
    from masthead.cli.workspace import open_workspace
    from masthead.store.ingest.feeds import Feeds

    workspace = open_workspace(stack)
    feeds = Feeds(workspace.context.table).subscribed()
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
    from masthead.adapters.sources.feeds.lists import locate
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.subscriptions import unsubscribe

    say(f"Removed {unsubscribe(open_workspace(stack).context, feed, locate(feed)).name}.")


def check(
    feed: Annotated[str, typer.Argument(help="A feed's address or file.")], as_json: options.Json = False
) -> None:
    """Read one feed and show its entries. Nothing is stored."""
    from masthead.domain.values import counted
    from masthead.ports.web import Unreadable
    from masthead.settings import Settings
    from masthead.wiring.feeds import web

    try:
        contents = web(Settings.read()).contents(feed)
    except Unreadable as error:
        raise MastheadError(f"Cannot read {feed}: {error}. Check that it is a feed's own address or file.") from error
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


def _unusable(feed: "Feed", stack: str | None) -> str:
    from masthead.domain.articles.addresses import is_web

    if is_web(feed.url):
        return ""
    if not Path(feed.url).is_file():
        return "it is neither a file nor an http or https address"
    return "a stack cannot read a file on this machine" if stack else ""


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
