"""The same app through API Gateway's events. `deployed` refuses any call that a function's role does not allow."""

import base64
import gzip
from types import SimpleNamespace

from flask import Flask
from werkzeug import Request, Response

from masthead.desk import stack
from masthead.steps.curation.issues import newest_issue
from masthead.steps.curation.working_text import working_text
from masthead.store.desk import DeskStore
from tests.stack.conftest import claude, home, subscribe  # noqa: F401 (fixtures)
from tests.support.aws.cloudformation import STACK
from tests.support.aws.deployed import deployed, masthead
from tests.support.delivery.buttondown_server import ButtondownServer
from tests.support.desk import Curator
from tests.support.slack.events import CURATOR, SECRET, Person, signed
from tests.support.slack.server import CHANNEL, TOKEN, SlackServer


def visitor(cloud):
    """Each request goes to the function as an event in payload format 2.0."""

    @Request.application
    def gateway(request):
        headers = {name.lower(): value for name, value in request.headers} | {"x-forwarded-proto": "https"}
        http = {"method": request.method, "path": request.path, "protocol": "HTTP/1.1", "sourceIp": "192.0.2.1"}
        event = {
            "version": "2.0",
            "rawPath": request.path,
            "rawQueryString": request.query_string.decode(),
            "cookies": headers.pop("cookie", "").split("; "),
            "headers": headers,
            "requestContext": {"domainName": request.host, "http": http},
            "body": base64.b64encode(request.get_data()).decode(),
            "isBase64Encoded": True,
        }
        reply = cloud.invoke("DeskFunction", event)
        body = base64.b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"]
        cookies = [("Set-Cookie", cookie) for cookie in reply.get("cookies", ())]
        return Response(body, reply["statusCode"], [*reply["headers"].items(), *cookies])

    front = Flask(__name__)  # for its client, which takes whole addresses
    front.wsgi_app = gateway
    return Curator(SimpleNamespace(address=cloud.stack.outputs["DeskUrl"]), front.test_client())


def link():
    return masthead("desk", "--stack", STACK, "--no-browser").output.strip()


def outcome(cloud):
    return DeskStore(cloud.context.table).job.get().outcome


def test_the_week_is_done_at_the_desk_within_its_roles(claude, subscribe, monkeypatch):  # noqa: F811
    monkeypatch.setattr(stack, "TO_END", 900)  # here functions take turns, so the worker cannot wait for the run
    with ButtondownServer() as buttondown:
        loopback = {"BUTTONDOWN_BASE_URL": f"{buttondown.url}/v1"}
        with deployed(loopback, Panel="starter", Desk="on") as cloud:
            cloud.store_secret("anthropic-api-key", claude.key)
            cloud.store_secret("buttondown-api-key", buttondown.key)
            subscribe(cloud)
            curator = visitor(cloud).sign_in(link())
            curator.does("/fetch")
            assert "3 new articles" in outcome(cloud).text
            story = cloud.context.articles.find("https://journal-0.example/story")
            curator.does(f"/articles/{story.id}/up")
            assert "Estimate: $" in curator.reads("/week")

            curator.does("/week/start")
            assert "still at work" in outcome(cloud).text
            cloud.follow(cloud.started()[-1])

            run = newest_issue(cloud.context).id
            text = working_text(cloud.context, run).text
            curator.does(f"/issues/{run}/text", {"base": text, "text": text, "leaving": "yes"})
            for page in ("/", "/week", "/issue", f"/issues/{run}/pieces", "/archive?q=story", "/feeds", "/health"):
                curator.reads(page)
            assert b"<svg" in curator.get("/static/icons.svg").data
            record = curator.get(f"/issues/{run}/record.html", headers={"Accept-Encoding": "gzip"})
            assert b"Story 0" in gzip.decompress(record.data)
            curator.does(f"/issues/{run}/approve")
            assert "Buttondown" in outcome(cloud).text and not outcome(cloud).failed

            assert curator.post("/fetch", Origin="https://other.example").status_code == 403
            assert "a file cannot be a feed" in curator.post("/feeds/add", {"address": __file__}).json["error"]
            assert "web address" in curator.post("/feeds/import", {"list": __file__}).json["error"]
            masthead("desk", "--stack", STACK, "--sign-out")
            assert curator.get("/").status_code == 401


def test_slack_gives_a_link_to_the_curator_who_asks_and_to_nobody_else():
    parameters = {"Desk": "on", "SlackChannel": CHANNEL, "SlackCurators": CURATOR}
    with SlackServer() as slack, deployed({"MASTHEAD_SLACK_URL": slack.url}, **parameters) as cloud:
        cloud.store_secret("slack-bot-token", TOKEN)
        cloud.store_secret("slack-signing-secret", SECRET)
        for user in ("U0STRANGER", CURATOR):
            cloud.invoke("SlackFunction", signed(Person(cloud.context.now, user).says("Desk"), cloud.context.now()))
        [whisper] = slack.whispers
        assert (whisper.fields["user"], slack.messages) == (CURATOR, [])
        cookie = visitor(cloud).client.get(whisper.links["Open the desk"]).headers["Set-Cookie"]
        assert cookie.startswith("__Host-") and "Secure" in cookie and "HttpOnly" in cookie


def test_a_stack_has_no_desk_until_it_is_asked_for():
    with deployed():
        assert "Desk=on" in masthead("desk", "--stack", STACK).refusal
