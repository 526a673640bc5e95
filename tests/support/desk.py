"""A laptop's desk over a made-up season, and a curator who uses it without a browser."""

import re
from dataclasses import replace

from masthead.desk import tasks
from masthead.desk.app import create_app
from masthead.desk.desk import Desk
from masthead.local.desk import Laptop
from masthead.settings import Settings
from masthead.steps.desk import sign_in
from tests.support.season import ARGUING, Season

ADDRESS = "http://127.0.0.1:8642"


class Quick(Laptop):
    """Calls a run's steps without the state machine and, unless `patient`, before the request is answered."""

    season = None
    patient = False

    def finish(self, context, run_id):
        self.season.play(run_id)

    def send(self, desk, job):
        super().send(desk, job) if self.patient else tasks.carry_out(desk, job)


def season(**options):
    return Season(script=ARGUING, **options)


def desk_over(played, home, address=ADDRESS):
    settings = Settings.read({"home": home, "model": "thorough"})
    host = Quick(settings, started=played.context.now())
    host.season = played
    return Desk(settings, played.context, address, host)


class Curator:
    def __init__(self, desk, client=None):
        self.desk = desk
        self.client = client or create_app(lambda: replace(desk)).test_client()

    def sign_in(self, link=None):
        self.client.get(link or sign_in.link(self.desk.context, self.desk.address))
        self.csrf = re.search(r'name="csrf" content="(\w+)"', self.reads("/add"))[1]
        return self

    def get(self, path, **options):
        return self.client.get(self.desk.address + path, **options)

    def reads(self, path):
        response = self.get(path, follow_redirects=True)
        assert response.status_code == 200, response.text
        return response.text

    def post(self, path, fields=None, **headers):
        headers = {"Accept": "application/json", "Origin": self.desk.address} | headers
        return self.client.post(self.desk.address + path, data={"csrf": self.csrf} | (fields or {}), headers=headers)

    def does(self, path, fields=None):
        response = self.post(path, fields)
        assert response.status_code == 200, response.text
        return response.json
