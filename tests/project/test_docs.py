import re

import pytest

from masthead import project
from scripts import command_reference

PAGES = [project.ROOT / "README.md", *sorted((project.ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_the_commands_own_help():
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readmes_excerpt_is_from_the_issue_that_it_links():
    quoted = re.findall(r"^> \**(.+?)\**$", (project.ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE)
    issue = (project.SAMPLE / "issue.md").read_text(encoding="utf-8")
    assert quoted
    assert [line for line in quoted if line not in issue] == []
