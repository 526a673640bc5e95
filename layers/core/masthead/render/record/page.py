"""record.html: one file, which can make no request and run no script but its own."""

import base64
import hashlib
from importlib.resources import files

from markupsafe import Markup

from masthead.domain.articles.documents import existing, exists, publishers
from masthead.domain.issue.draft import certainty
from masthead.domain.record import phrases
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.issue.layout import account, lay_out
from masthead.render.record import figures
from masthead.render.record.heat_map import heat_map, turned_away
from masthead.render.record.passages import cells
from masthead.render.templating import fill
from masthead.render.wording import wording


def record_page(record: Record) -> str:
    script = _asset("page.js")
    return fill(
        "record.html",
        {},
        record=record,
        issue=lay_out(record),
        names={member.id: member.name for member in record.run.panel.members},
        attention=list(figures.attention(record)),
        funnel=figures.funnel(record),
        heat_map=heat_map(record),
        turned_away=turned_away(record),
        cells=cells,
        stages=figures.stages(record.spending),
        phrases=phrases,
        wording=wording(record.run),
        account=account,
        certainty=certainty,
        counted=counted,
        duration=figures.duration,
        existing=existing,
        exists=exists,
        publishers=publishers,
        word_diff=figures.word_diff,
        style=Markup(_asset("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files("masthead.render") / "templates" / "record" / name).read_text(encoding="utf-8")
