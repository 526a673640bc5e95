"""The pages that a draft's links open."""

import base64
import gzip
import json

from masthead.adapters.aws import http_api
from tests.support.slack.events import visit
from tests.support.slack.office import announced
from tests.support.slack.office import office as office  # a fixture


def test_a_page_is_served_safely_until_its_link_expires(office):
    announced(office)
    links = office.slack.messages[0].links
    for label, kind in [("Read the issue", "text/html"), ("See the record", "text/html"), ("Markdown", "text/plain")]:
        page = office.call("slack", visit(links[label]))
        assert (page["statusCode"], "The Alder trial" in page["body"]) == (200, True)
        assert page["headers"]["content-type"].startswith(kind)
        assert (page["headers"]["referrer-policy"], page["headers"]["cache-control"]) == ("no-referrer", "no-store")
        assert "default-src 'none'" in page["headers"]["content-security-policy"] + page["body"]
    issue = links["Read the issue"]
    token = issue.split("/")[-2]
    assert not any(token in item.key + item.body for item in office.stored())
    for wrong in (issue.replace(token, token[::-1]), issue.replace("issue.html", "masthead.db")):
        assert office.call("slack", visit(wrong))["statusCode"] == 404
    office.wait(days=14)
    assert office.call("slack", visit(issue))["statusCode"] == 404


def test_a_record_too_long_for_lambda_is_compressed():
    content, request = (
        "<p>A verdict.</p>" * 400_000,
        visit("https://a.example/pages/t/n", **{"accept-encoding": "gzip"}),
    )
    response = http_api.page(http_api.Request.of(request), "record.html", content)
    assert len(json.dumps(response)) < 6_000_000 < len(content)
    assert gzip.decompress(base64.b64decode(response["body"])).decode() == content
    refusal = http_api.page(http_api.Request.of(visit("https://a.example/pages/t/n")), "record.json", content)
    assert refusal["statusCode"] == 406 and "--compressed" in refusal["body"]
