"""The tools, through the SDK's own client."""

import asyncio
import os
import sys
from dataclasses import replace

import pytest
from mcp import Client, StdioServerParameters

from masthead import project
from masthead.adapters.models.extractive import Extractive
from masthead.adapters.storage.sqlite import SqliteTable
from masthead.domain.articles.documents import passage
from masthead.mcp import results
from masthead.mcp.server import server
from masthead.mcp.tools import Tools
from masthead.settings import Settings
from tests.support import records
from tests.support.week import Week, document

ALDER, BIRCH = (document(name).url for name in ("Alder", "Birch"))


class Assistant:
    def __init__(self, week):
        self.week, self.server = week, server(Tools(week.context, Settings(), lambda: week.present))

    def __call__(self, tool, **arguments):
        """The result, or the words of the refusal."""
        result = asyncio.run(self._use(lambda client: client.call_tool(tool, arguments)))
        return result.content[0].text if result.is_error else result.structured_content

    def tools(self):
        return asyncio.run(self._use(lambda client: client.list_tools())).tools

    async def _use(self, use):
        async with Client(self.server) as client:
            return await use(client)


@pytest.fixture
def assistant():
    return Assistant(Week(3))


def test_only_marks_and_articles_can_be_changed_and_every_result_is_typed_and_marked_untrusted(assistant):
    tools = assistant.tools()
    writers = {tool.name for tool in tools if not tool.annotations.read_only_hint}
    assert writers == {"mark", "note", "pair", "add_link", "add_text"}
    assert all(tool.output_schema["properties"]["warning"]["default"] == results.UNTRUSTED for tool in tools)


def test_todays_articles_come_by_the_page(assistant, monkeypatch):
    monkeypatch.setattr(results, "PAGE", 2)
    first = assistant("list_today")
    second = assistant("list_today", offset=first["next_offset"])
    assert len({story["url"] for story in first["items"] + second["items"]}) == first["total"] == 3
    assert (second["next_offset"], second["warning"]) == (None, results.UNTRUSTED)


def test_a_mark_a_note_and_a_pair_are_the_curators_own(assistant):
    assistant("mark", urls=[ALDER], vote="down")
    [noted] = assistant("note", url=ALDER, text="Thin.")["items"]
    assert (noted["vote"], noted["note"]) == ("down", "Thin.")
    assistant("pair", first_url=ALDER, second_url=BIRCH)
    assert assistant.week.context.marks.on(assistant.week.id("Alder")).pairs == (assistant.week.id("Birch"),)
    assert assistant("list_today", unmarked=True)["total"] == 1


def test_added_text_can_be_found_and_read(assistant):
    assistant("add_text", text="Quince growers doubled their prices. Buyers stayed.", title="Quinces")
    [found] = assistant("search", words="quince")["items"]
    assert (found["title"], found["vote"]) == ("Quinces", "up")
    assert "Buyers stayed." in assistant("read_article", url=found["url"])["items"][0]


def test_a_refusal_gives_its_reason_and_a_file_cannot_be_added(assistant, tmp_path):
    (tmp_path / "private.txt").write_text("Not for the assistant.")
    assert "is not a link to a page" in assistant("add_link", url=(tmp_path / "private.txt").as_uri())
    assert "No stored article" in assistant("why", url="https://nowhere.example/a")
    assert "no finished issue" in assistant("read_issue")


def test_an_issue_is_read_explained_and_checked_with_no_paid_model(assistant):
    record = assistant.week.play()
    providers, extractive = [], Extractive()
    context = replace(assistant.week.context, model=lambda provider: providers.append(provider) or extractive)
    assistant.server = server(Tools(context, Settings(model="claude"), context.now))

    [issue] = assistant("list_issues")["items"]
    assert record.draft.thesis in " ".join(assistant("read_issue", run=issue["run"])["items"])
    assert issue["run"] in assistant("why", url=ALDER)["topics"]["Run"][0]
    assert assistant("read_disputes")["total"] == len(record.challenge.contests)
    checked = assistant("check", text="The Alder trial cut churn by 12%.\n\nThe Alder trial cut churn by 77%.")["items"]
    assert [sentence["code"] for sentence in checked] == ["clear", "rejection"]
    assert checked[0]["evidence"][0]["url"] == ALDER and set(providers) <= {"extractive"}


def test_a_dispute_gives_each_sides_quoted_evidence():
    record = records.week()
    contest = next(contest for contest in record.challenge.contests if contest.outcome == "unresolved")
    dispute = results.Dispute.of(contest, record)
    assert [side.ending for side in dispute.sides] == ["stood", "stood"]
    assert dispute.sides[1].evidence[0].text == passage(contest.deny.citations[0], record.evidence)


def test_the_command_serves_the_folder_that_it_is_given_to_an_older_client_too(tmp_path):
    (tmp_path / ".masthead").mkdir()
    Week(1, table=SqliteTable(tmp_path / ".masthead" / "masthead.db"))
    environment = dict(os.environ) | {"PYTHONPATH": str(project.PACKAGE.parent)}
    process = StdioServerParameters(
        command=sys.executable, args=["-m", "masthead", "mcp", str(tmp_path)], env=environment
    )

    async def search():
        async with Client(process, mode="legacy") as client:
            return await client.call_tool("search", {"words": "churn"})

    assert [story["url"] for story in asyncio.run(search()).structured_content["items"]] == [ALDER]
