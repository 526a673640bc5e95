"""The Markdown of an issue, as the e-mail and the copy for pasting both read it."""

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from masthead.render.issue.merge_tags import STAND_IN
from masthead.render.text import web_address


class Parser(MarkdownIt):
    """Raw HTML stays text."""

    def __init__(self) -> None:
        super().__init__("js-default", {"linkify": True})
        self.use(footnote_plugin, inline=False)
        assert self.linkify
        self.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # "Fly.io" is a name
        self.linkify.add("mailto:", None)

    def validateLink(self, url: str) -> bool:
        return bool(web_address(url)) or url.startswith(("mailto:", STAND_IN))
