"""The curator's own templates."""

from dataclasses import replace

import pytest

from masthead import render
from masthead.domain.curation.edits import Edit
from masthead.domain.errors import MastheadError
from tests.support.records import week, with_run


def rendered(templates, name, extra=""):
    render.check_templates(templates)
    return render.files(with_run(week(extra), templates=templates))[name]


def test_the_email_follows_the_curators_markdown_template():
    templates = {"issue.md": "Hello from {{ issue.name }}"}
    assert rendered(templates, "issue.md") == "Hello from The Pipeline"
    assert ">Hello from The Pipeline</p>" in rendered(templates, "issue.html")


def test_a_template_for_the_email_keeps_its_own_layout_until_there_is_an_edit():
    template = "{% if issue.edited %}{{ issue.edited }}{% else %}{{ issue.sections[0].pieces[0].byline }}{% endif %}"
    assert rendered({"issue.html": template}, "issue.html").startswith("Pricing Notes")


@pytest.mark.parametrize(
    ("name", "expected"),
    [("issue.html", "<b>Put a cap on it &lt;i&gt;*</b>"), ("issue.md", r"<b>Put a cap on it &lt;i>\*</b>")],
)
def test_values_are_escaped_once_for_the_kind_of_file(name, expected):
    source = "{% macro bold(text) %}<b>{{ text }}</b>{% endmacro %}{{ bold(issue.subject) }}"
    assert rendered({name: source}, name, " <i>*") == expected


def test_a_template_can_extend_the_shipped_one_and_keep_a_services_tags():
    templates = {
        "issue.html": '{% extends "masthead/issue.html" %}{% block footer %}{% include "_foot.html" %}{% endblock %}',
        "_foot.html": "{% raw %}{{ unsubscribe_url }}{% endraw %}",
    }
    page = rendered(templates, "issue.html")
    assert "Deep dives" in page
    assert "{{ unsubscribe_url }}" in page
    assert "About this issue" not in page


@pytest.mark.parametrize(
    ("template", "kept"),
    [
        ('{% extends "masthead/issue.html" %}{% block footer %}MY DESIGN{% endblock %}', True),
        ("MY DESIGN {{ issue.edited }}", True),
        ("MY DESIGN {{ issue.subject }}", False),
    ],
)
def test_an_edit_is_published_whatever_the_template_does(template, kept):
    record = with_run(week(), templates={"issue.html": template})
    page = render.issue_html(replace(record, edit=Edit(text="My *own* <words>.\n", draft=record.draft)))
    assert "My <em>own</em> &lt;words&gt;." in page
    assert "Deep dives" not in page
    assert ("MY DESIGN" in page) == kept


@pytest.mark.parametrize(
    ("templates", "cause"),
    [
        ({"issue.md": "fine\n{% if %}"}, "issue.md is broken at line 2"),
        ({"issue.html": "\n\n{{ issue.titel }}"}, "issue.html is broken at line 3.*titel"),
        ({"issue.md": "{% if issue.no_conclusion %}{{ nothing }}{% endif %}"}, "'nothing' is undefined"),
        ({"issue.md": "{{ issue.thesis[0] }}"}, "no element 0"),  # some weeks have no thesis
        ({"issue.md": "{{ issue.__class__.__init__ }}"}, "unsafe"),
        ({"issue.md": "{% include '_missing.md' %}"}, "_missing.md"),
        ({"issue.md": "{% extends 'issue.md' %}"}, "recursion"),
        ({"issue.htm": "Hello"}, "issue.htm replaces nothing"),
    ],
)
def test_a_broken_template_is_found_before_a_run_in_one_line(templates, cause):
    with pytest.raises(MastheadError, match=cause) as raised:
        render.check_templates(templates)
    assert "\n" not in str(raised.value)
