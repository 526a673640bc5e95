"""record.html: one file, which can make no request and run no script but its own."""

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
from masthead.render.templating import fill, own_script
from masthead.render.wording import wording


def record_page(record: Record) -> str:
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
        style=Markup((files("masthead.render") / "templates" / "record" / "page.css").read_text(encoding="utf-8")),
        **own_script("record/page.js"),
    )
