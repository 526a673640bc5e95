"""The commands as a curator types them, on the extractive model."""

import json
import os
import subprocess
import sys

import pytest

from masthead import project
from tests.support.delivery.buttondown_server import ButtondownServer

WEEK = "--feeds", str(project.SAMPLE / "feeds.opml"), "--as-of", "2026-12-19", "--no-pages"


@pytest.fixture
def masthead(tmp_path):
    def run(*arguments, status=0, python=(), **settings):
        environment = os.environ | {"PYTHONPATH": str(project.ROOT / "layers" / "core")} | settings
        command = [sys.executable, *python, "-m", "masthead", *map(str, arguments)]
        ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert ended.returncode == status, ended.stderr
        return ended

    return run


def test_ingest_mark_run_edit_revise_and_approve(masthead, tmp_path):
    masthead("ingest", *WEEK)
    articles = json.loads(masthead("articles", "--json").stdout)
    assert len(articles) == 24
    off_topic = min(articles, key=lambda article: article["relevance"])
    masthead("mark", off_topic["url"] + "?utm_source=mail", "UP", "--note", "underrated")

    ran = masthead("run", *WEEK, "--out", "out", AWS_PROFILE="one-that-does-not-exist")
    assert off_topic["title"] in ran.stdout
    assert "extractive model" in ran.stderr

    issue = tmp_path / "out/issue.md"
    issue.write_text(issue.read_text(encoding="utf-8") + "\nChurn fell by 97% everywhere.\n", encoding="utf-8")
    assert json.loads(masthead("issues", "--json").stdout)[0]["unrevised_edits"]
    with ButtondownServer() as buttondown:
        approved = masthead("approve", BUTTONDOWN_API_KEY=buttondown.key, BUTTONDOWN_BASE_URL=f"{buttondown.url}/v1")

    assert "Warning" in approved.stderr
    [email] = buttondown.emails.values()
    assert (email["status"], email["body"].splitlines()[-1]) == ("draft", "Churn fell by 97% everywhere.")
    assert "--fresh" in masthead("run", *WEEK, "--model", "claude", status=1).stderr
    assert "$" in masthead("run", *WEEK, "--model", "claude", "--estimate").stdout


def test_the_sample_keeps_its_data_apart_and_works_on_any_date(masthead, tmp_path):
    masthead("run", "--sample", "--as-of", "2031-03-01", "--out", "out")

    assert len(json.loads((tmp_path / "out/record.json").read_text(encoding="utf-8"))["pieces"]) >= 8
    assert json.loads(masthead("articles", "--json").stdout) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("run", "--as-of", "19/12/2026"), "YYYY-MM-DD"),
        (("run", "--sample", "--model", "gpt"), "no model 'gpt'"),
        (("run", "--sample", "--panel", "deal-review"), "masthead ask"),
        (("mark", "https://unknown.example/a", "up"), "No stored article"),
    ],
)
def test_a_mistake_is_one_line_with_its_cause(masthead, arguments, cause):
    [line] = masthead(*arguments, status=1, MASTHEAD_MODEL="extractive").stderr.splitlines()
    assert cause in line


def test_help_imports_nothing_slow(masthead):
    report = masthead("--help", python=("-X", "importtime")).stderr
    imported = {line.split("|")[-1].strip().split(".")[0] for line in report.splitlines()}

    assert "typer" in imported
    assert not imported & {"anthropic", "boto3", "feedparser", "jinja2", "moto", "pydantic", "slack_sdk", "trafilatura"}
