"""An issue with two edited revisions, ready to deliver. Its one story is full of other services' template tags."""

from functools import cache

from masthead import render
from masthead.domain.articles.documents import Document
from masthead.domain.curation.revisions import Changes
from masthead.render.issue.letter import letter
from masthead.steps.curation.decide import decide
from masthead.steps.curation.revise import revise
from masthead.steps.delivery.deliver import deliver
from tests.support.week import Week, document

TAGS = "{{ first_name }} {% if a %} *|UNSUB|* %%{email}%%"


@cache
def _played():
    week = Week(0)
    week.add(Document(**dict(document("Alder")) | {"title": f"Alder {TAGS}", "publisher": f"Journal {TAGS}"}))
    records = [week.play()]
    for addition in ("First thought.", "Second thought.[^why]\n\n[^why]: A note."):
        markdown = f"{render.issue_markdown(records[-1])}\n{addition}\n"
        records.append(week.play(revise(week.context, records[-1].run.id, Changes(markdown=markdown)).id))
    return week.context.table, [record.run.id for record in records]


class Issues:
    def __init__(self, *targets):
        played, self.runs = _played()
        self.context, self.targets = Week(0).context, list(targets)
        self.context.table.put_all(played.scan())
        self.subject = render.subject(self.record(2))

    def record(self, revision):
        return self.context.runs.open(self.runs[revision]).record()

    def letter(self):
        run = self.record(1).run
        return letter(self.record(1), f"{run.panel.id}-{run.date}")

    def approve(self, revision):
        decide(self.context, self.runs[revision], "approved", self.context.now())
        return deliver(self.context, self.targets, self.runs[revision])
