"""The tools. An article's text reaches the assistant's model, so none approves, delivers, pays or opens a file.

Their docstrings are what the assistant reads.
"""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, NonNegativeInt

from masthead import render, wiring
from masthead.adapters.sources.files import entry_from_text
from masthead.domain.articles.article import Article
from masthead.domain.llm.choice import models_for
from masthead.domain.llm.models import EXTRACTIVE
from masthead.domain.record.record import Record
from masthead.mcp.results import CheckedSentence, Dispute, IssueListing, Page, Story, Why
from masthead.settings import Settings
from masthead.steps.articles.listing import list_articles, this_week
from masthead.steps.articles.search import search_articles
from masthead.steps.context import Context
from masthead.steps.curation.issues import finished_issue, issue_to_act_on, issues
from masthead.steps.curation.marks import Vote, known_article, mark_articles, pair_articles
from masthead.steps.evidence.check import DRAFT_LIMIT, checker
from masthead.steps.ingest.adding import Details, add_entry, add_link
from masthead.steps.record.why import why
from masthead.wiring.sources import sources

_MOST_FOUND = 120

Offset = Annotated[NonNegativeInt, Field(description="The next_offset of the page before.")]
RunId = Annotated[str | None, Field(description="From list_issues. By default, the newest issue.")]


@dataclass(frozen=True)
class Tools:
    context: Context
    settings: Settings
    present: Callable[[], dt.datetime]

    def search(self, words: str, offset: Offset = 0) -> Page[Story]:
        """Search every stored article, best first. Each summary is the sentence that fits the words best."""
        found = search_articles(self.context, words, _MOST_FOUND)
        return Page[Story].of([self._story(each.article, each.passage) for each in found], offset)

    def list_today(self, unmarked: bool = False, offset: Offset = 0) -> Page[Story]:
        """The articles that came in today, oldest first. Relevance is out of 10."""
        midnight = self.present().replace(hour=0, minute=0, second=0, microsecond=0)
        rows = list_articles(self.context, since=midnight, unmarked=unmarked)
        return Page[Story].of([Story.of(*row) for row in rows], offset)

    def list_week(self, offset: Offset = 0) -> Page[Story]:
        """The stories that the next issue will choose from, best first."""
        rows = this_week(self.context, wiring.panel(self.settings), self.present())
        return Page[Story].of([Story.of(*row) for row in rows], offset)

    def read_article(self, url: str, offset: Offset = 0) -> Page[str]:
        """A stored article's text, by the paragraph."""
        document = known_article(self.context, url).document
        blocks = self.context.documents.get(document).blocks if document else ()
        return Page[str].of([" ".join(block.sentences) for block in blocks], offset)

    def mark(self, urls: list[str], vote: Vote) -> Page[Story]:
        """Mark articles up or down, as the curator asks. `clear` also removes their notes and pairs."""
        return self._stories(*mark_articles(self.context, urls, vote))

    def note(self, url: str, text: str) -> Page[Story]:
        """Leave the curator's note for the panel, in their own words. It replaces the last one."""
        return self._stories(*mark_articles(self.context, [url], None, text))

    def pair(self, first_url: str, second_url: str, note: str = "") -> Page[Story]:
        """Mark two articles up, to run as one piece. The note is the point that they make together."""
        return self._stories(*pair_articles(self.context, first_url, second_url, note))

    def add_link(self, url: str, title: str = "", publisher: str = "", note: str = "") -> Page[Story]:
        """Fetch a web page that the curator gave you, store it as an article, and mark it up."""
        web, details = sources(self.settings).web, Details(title, publisher, note)
        return self._stories(add_link(self.context, web, url, self.present(), details))

    def add_text(self, text: str, title: str = "", publisher: str = "", note: str = "") -> Page[Story]:
        """Store text that the curator gave you as an article, and mark it up. The issue will quote it as a source."""
        details = Details(title, publisher, note)
        return self._stories(add_entry(self.context, entry_from_text(text), self.present(), details))

    def why(self, url: str) -> Why:
        """Why an article is in an issue, or where it was left out."""
        told = why(self.context, known_article(self.context, url), lambda: wiring.panel(self.settings))
        return Why(answer=told.answer, topics={topic.heading: list(topic.lines) for topic in told.topics})

    def list_issues(self, offset: Offset = 0) -> Page[IssueListing]:
        """The current revision of each finished issue, newest first."""
        states = (issue.current for issue in issues(self.context) if issue.current)
        rows = [IssueListing(run=s.id, date=s.date, revision=s.revision, decision=s.decision) for s in states]
        return Page[IssueListing].of(rows, offset)

    def read_issue(self, run: RunId = None, offset: Offset = 0) -> Page[str]:
        """An issue's Markdown, by the paragraph. Edits that are in no revision yet are not in it."""
        return Page[str].of(render.issue_markdown(self._record(run)).strip().split("\n\n"), offset)

    def read_disputes(self, run: RunId = None, offset: Offset = 0) -> Page[Dispute]:
        """What the panel argued over for an issue, with each side's evidence."""
        record = self._record(run)
        return Page[Dispute].of([Dispute.of(contest, record) for contest in record.challenge.contests], offset)

    def check(
        self, text: Annotated[str, Field(max_length=DRAFT_LIMIT)], run: RunId = None, offset: Offset = 0
    ) -> Page[CheckedSentence]:
        """Find each sentence's evidence among an issue's sources.

        No model takes part. This catches an invented figure or quotation, and misses a wrong inference: read the
        evidence yourself.
        """
        record = self._record(run)
        free = models_for(record.run.panel, EXTRACTIVE)
        checked = checker(self.context, record.run.panel, free).against_run(text, record)
        return Page[CheckedSentence].of([CheckedSentence.of(each, record.evidence) for each in checked], offset)

    def _record(self, run: str | None) -> Record:
        return self.context.runs.open(finished_issue(issue_to_act_on(self.context, run)).id).record()

    def _story(self, article: Article, passage: str = "") -> Story:
        return Story.of(article, self.context.marks.on(article.id), passage)

    def _stories(self, *articles: Article) -> Page[Story]:
        return Page[Story](items=list(map(self._story, articles)), total=len(articles), next_offset=None)
