"""The real command, SDK and state machine, against the loopback Messages server."""

import re
import signal
import threading
import uuid
from itertools import count

import pytest

from tests.support.llm.messages_server import MessagesServer, Request
from tests.support.llm.wire_answers import INVENTED, nonsense, sensible
from tests.support.week import shipped
from tests.support.week_command import CommandWeek

ARTICLES = 8
JUDGES = shipped().judges
SIGNATURE = "signed-"


def form(body):
    return Request(body, 0).form


class Panel:
    """Signs all that a member writes in the first stage, and answers no one until all seven are waiting."""

    def __init__(self):
        self.arrived, self.all_here = set(), threading.Event()

    def __call__(self, body):
        answer = sensible(body)
        if form(body) not in ("Judgment", "Overview"):
            return answer
        self.arrived.add(Request(body, 0).member)
        if len(self.arrived) == len(shipped().members):
            self.all_here.set()
        self.all_here.wait(20)
        signature = SIGNATURE + re.sub(r"\d", "", uuid.uuid4().hex)
        if form(body) == "Overview":
            return answer | {"gaps": [signature]}
        return answer | {field: f"{answer[field]} {signature}" for field in ("assessment", "angle", "from_experience")}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A week that was priced, and then made by two commands started together."""
    with MessagesServer(Panel()) as server:
        week = CommandWeek(tmp_path_factory.mktemp("week"), server, ARTICLES, tokens=600)
        week.estimate = week.run("--estimate").successfully().output
        week.calls_to_estimate = len(server.requests)
        week.outputs = [process.wait().successfully().output for process in [week.start(), week.start()]]
        yield week


def test_the_week_runs_and_the_api_refuses_nothing(finished):
    assert {request.status for request in finished.server.requests} == {200}
    assert finished.record["thesis"] in finished.issue
    assert len(finished.record["verdicts"]) == ARTICLES * len(JUDGES)
    assert len(finished.record["audits"]) == 5


def test_the_recorded_cost_is_what_the_service_billed(finished):
    classifying = finished.server.of("Description")
    assert finished.record["usage"]["calls"] == len(finished.server.requests) - len(classifying)
    billed = finished.server.usd - sum(request.usd for request in classifying)
    assert finished.record["usage"]["usd"] == pytest.approx(billed, abs=0.005)


def test_the_printed_cost_is_the_whole_bill_with_classification(finished):
    bill = f"Cost: ${finished.server.usd:.2f} for {len(finished.server.requests)} calls"
    assert all(bill in output for output in finished.outputs)


def test_an_estimate_makes_no_call_and_is_near_the_bill(finished):
    assert finished.calls_to_estimate == 0
    assert float(re.search(r"Estimate: \$([\d.]+),", finished.estimate)[1]) == pytest.approx(finished.server.usd, 0.25)


def test_no_verdict_request_holds_another_members_output_or_persona(finished):
    for request in finished.server.of("Judgment"):
        assert SIGNATURE not in request.text
        assert [member.name for member in shipped().members if member.prior in request.text] == [request.member]


def test_in_round_1_a_member_sees_its_own_verdicts_and_no_others(finished):
    signer = {re.search(rf"{SIGNATURE}\w*", r.reply)[0]: r.member for r in finished.server.of("Judgment")}
    for request in finished.server.of("Takes"):
        assert {signer[found] for found in re.findall(rf"{SIGNATURE}\w*", request.text)} == {request.member}


def test_the_seven_branches_overlap_in_time(finished):
    requests = finished.server.of("Judgment", "Overview")
    first_reply = min(request.end for request in requests)
    assert len({request.member for request in requests if request.start < first_reply}) == 7


@pytest.mark.parametrize("name", ["Thesis", "Amendments"])
def test_the_thesis_and_the_audits_each_write_their_sources_to_the_cache_once(finished, name):
    first, *rest = finished.server.of(name)
    assert {request.usage["cache_read_input_tokens"] for request in rest} == {
        first.usage["cache_creation_input_tokens"]
    }
    assert first.usage["cache_creation_input_tokens"] > 600


def test_two_commands_started_together_make_one_run_and_pay_for_nothing_twice(finished):
    assert len(finished.runs.states.values()) == 1
    assert finished.server.paid_twice() == []


def test_a_finished_run_asks_for_nothing(finished):
    asked = len(finished.server.requests)
    assert "already finished" in finished.run().successfully().output
    assert "will ask for nothing" in finished.run("--estimate").successfully().output
    assert len(finished.server.requests) == asked


def test_a_run_stopped_by_ctrl_c_and_then_killed_pays_again_only_for_the_calls_in_flight(tmp_path):
    verdicts, hanging = count(), threading.Event()

    def latency(body):
        """The fifth verdict and the first audit never come back: the command has to leave without them."""
        fifth = form(body) == "Judgment" and next(verdicts) == 4
        if fifth or (form(body) == "Amendments" and len(server.of("Amendments")) == 1):
            hanging.set()
            return 600
        return 0

    with MessagesServer(latency=latency) as server:
        week = CommandWeek(tmp_path, server, articles=4, tokens=300, concurrency=1)
        endings = []
        for number in (signal.SIGINT, signal.SIGKILL):
            process = week.start()
            assert hanging.wait(120)
            hanging.clear()
            process.signal(number)
            endings.append(process.wait())
        week.run().successfully()
        repeated = [request.form for request in server.paid_twice()]

    assert (endings[0].status, endings[1].status) == (130, -signal.SIGKILL)
    assert "run the same command to resume" in endings[0].last_line
    assert [name for name in repeated if name not in ("Judgment", "Overview")] == ["Amendments"]
    assert 1 <= repeated.count("Judgment") <= len(JUDGES)  # each member had at most one call in flight
    assert len(week.record["verdicts"]) == 4 * len(JUDGES)


def test_a_rejected_key_is_one_line_before_any_money_is_spent(tmp_path):
    with MessagesServer() as server:
        week = CommandWeek(tmp_path, server, articles=2, tokens=300)
        server.key = "sk-ant-another"
        ended = week.run()
    assert ended.status == 1
    assert ended.output.splitlines()[1:] == [ended.last_line]
    assert "rejected the API key" in ended.last_line
    assert server.billed == []


def test_valid_json_that_is_nonsense_gets_no_invented_figure_or_quotation_into_the_issue(tmp_path):
    with MessagesServer(nonsense) as server:
        week = CommandWeek(tmp_path, server, articles=5, tokens=300)
        week.run().successfully()
    assert week.record["picks"]
    for page in (week.issue.replace("\\", ""), (week.out / "issue.html").read_text(encoding="utf-8")):
        assert [made_up for made_up in (*INVENTED, "nobody ever said") if made_up in page] == []
