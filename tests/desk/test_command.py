"""`masthead desk`, as a process."""

import os
import socket
import subprocess
import sys

import httpx2

from masthead import project
from tests.support.aws.deployed import masthead


def test_the_sample_opens_a_full_desk_at_the_address_on_the_first_line(tmp_path):
    command = [sys.executable, "-m", "masthead", "desk", "--sample", "--no-browser", "--port", "0"]
    environment = os.environ | {"MASTHEAD_HOME": str(tmp_path), "PYTHONPATH": str(project.PACKAGE.parent)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as desk:
        try:
            link = httpx2.URL(desk.stdout.readline().strip())
            with httpx2.Client(follow_redirects=True, timeout=60) as browser:
                assert link.host == "127.0.0.1" and "(fiction)" in browser.get(link).text
                assert "**Subject:**" in browser.get(link.join("/issue")).text
        finally:
            desk.terminate()


def test_a_port_that_is_taken_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in masthead("desk", "--no-browser", "--port", port).refusal
