"""Adding a link, a file or pasted text."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from masthead.adapters.sources.files import entry_from_file, entry_from_text
from masthead.desk.answers import field, go, saved
from masthead.desk.desk import this_desk
from masthead.domain.articles.article import Article
from masthead.steps.ingest.adding import Details, add_entry, add_link
from masthead.wiring.sources import sources

pages = Blueprint("adding", __name__)


@pages.get("/add")
@pages.get("/add/<any(file, text):kind>")
def form(kind: str = "link") -> str:
    """The bookmarklet only fills this in. Another site can open it too, so adding takes a press here."""
    bookmarklet = (
        f"javascript:void(open('{this_desk().address}/add?url='+encodeURIComponent(location.href),'','noopener'))"
    )
    return render_template("add.html", kind=kind, url=request.args.get("url", ""), bookmarklet=bookmarklet)


@pages.post("/add/link")
def link() -> Response:
    desk = this_desk()
    return _added(add_link(desk.context, sources(desk.settings).web, field("url").strip(), desk.present, _details()))


@pages.post("/add/file")
def file() -> Response:
    desk = this_desk()
    with saved(request.files["file"]) as path:
        return _added(add_entry(desk.context, entry_from_file(path), desk.present, _details()))


@pages.post("/add/text")
def text() -> Response:
    desk = this_desk()
    return _added(add_entry(desk.context, entry_from_text(field("text")), desk.present, _details()))


def _details() -> Details:
    return Details(title=field("title"), publisher=field("publisher"), note=field("note"))


def _added(article: Article) -> Response:
    return go(url_for("archive.article", article_id=article.id), "Added and marked up")
