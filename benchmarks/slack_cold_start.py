"""How long the Slack function takes to answer its first request, from the start of a new Python process.

python -m benchmarks.slack_cold_start

The real handler and boto3 talk to a loopback stand-in for DynamoDB, SSM and Lambda, so the figures hold imports,
making clients and the work itself. They leave out Lambda's own start and the network.
"""

import compileall
import datetime as dt
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from email.message import Message

from masthead import project
from masthead.domain.slack.remarks import Subject
from tests.support.json_server import JsonServer, Response
from tests.support.slack.events import CURATOR, SECRET, Person, signed
from tests.support.slack.server import CHANNEL

ROUNDS = 7
CARD = "1700000000.000001"
HANDLE = """
import json, sys, time, types
from app import handler
context = types.SimpleNamespace(get_remaining_time_in_millis=lambda: 25_000)
print(handler(json.loads(sys.argv[1]), context)["statusCode"], time.process_time(), flush=True)
"""
FLOOR = "import boto3, time; boto3.client('dynamodb'); print(200, time.process_time(), flush=True)"


class Aws:
    """A table in which the one message is about an article, and nothing else is stored."""

    def __init__(self) -> None:
        self.calls: Counter[str] = Counter()

    def __call__(self, method: str, path: str, headers: Message, body: dict) -> Response:
        action = headers.get("x-amz-target", "Invoke").rpartition(".")[2]
        self.calls[action] += 1
        if action == "GetParameter":
            return Response(200, {"Parameter": {"Value": SECRET}})
        if action == "GetItem" and body["Key"] == {"pk": {"S": f"slack#{CARD}"}, "sk": {"S": "subject"}}:
            subject = Subject(articles={"https://news.example/story": "a1"}).model_dump_json()
            return Response(200, {"Item": body["Key"] | {"body": {"S": subject}, "format": {"N": "1"}}})
        return Response(202 if action == "Invoke" else 200, {})


def first_answer(url: str, script: str, argument: str) -> tuple[float, float]:
    """Seconds on the clock, and of CPU, which a busy machine changes less."""
    environment = {
        "PYTHONPATH": os.pathsep.join(str(project.ROOT / folder) for folder in ("layers/core", "functions/slack")),
        "AWS_ENDPOINT_URL": url,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "MASTHEAD_TABLE": "news",
        "MASTHEAD_SECRETS": "/masthead/news",
        "MASTHEAD_SLACK_CHANNEL": CHANNEL,
        "MASTHEAD_SLACK_CURATORS": CURATOR,
        "MASTHEAD_ERRAND_FUNCTION": "news-slack-worker",
    }
    start = time.perf_counter()
    command = [sys.executable, "-c", script, argument]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        answer, seconds = process.stdout.readline(), time.perf_counter() - start
    status, _, cpu = answer.partition(" ")
    if status != "200":
        raise SystemExit(f"The handler answered {status or 'nothing'}.")
    return seconds, float(cpu)


def main() -> None:
    compileall.compile_dir(project.ROOT / "layers/core", quiet=1)
    now = dt.datetime.now(dt.UTC)
    curator = Person(lambda: now)
    cases = {
        "boto3 and one client alone": (FLOOR, ""),
        "a reaction": (HANDLE, json.dumps(signed(curator.reacts(CARD), now))),
        "a pasted link": (HANDLE, json.dumps(signed(curator.says("<https://news.example/other>"), now))),
    }
    services = {name: Aws() for name in cases}
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in cases}
    for _ in range(ROUNDS):  # in turns, so that a busy moment falls on every case
        for name, case in cases.items():
            with JsonServer(services[name]) as server:
                times[name].append(first_answer(server.url, *case))
    floor = statistics.median(cpu for _, cpu in next(iter(times.values())))
    print(f"{'':28}{'median':>8}{'slowest':>9}{'CPU':>8}{'× boto3':>9}{'AWS calls':>11}")
    for name, rounds in times.items():
        clock, cpu = (statistics.median(column) for column in zip(*rounds, strict=True))
        calls = services[name].calls.total() // ROUNDS
        print(f"{name:28}{clock:7.2f}s{max(rounds)[0]:8.2f}s{cpu:7.2f}s{cpu / floor:9.1f}{calls:11}")


if __name__ == "__main__":
    main()
