"""A real Ghost on loopback, with an owner and an integration. It needs `.ci/install_ghost`."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import httpx2

_OWNER = {
    "name": "Ann Curator",
    "email": "ann@inbox.example",
    "password": "a-long-Phrase-4-trials",
    "blogTitle": "Trial",
}
_NOWHERE = "http://127.0.0.1:9"
_BOOT = 240  # seconds


@dataclass
class RealGhost:
    variables: dict
    admin: httpx2.Client  # signed in as the owner

    def drafts(self):
        query = {"filter": "status:draft", "formats": "html,lexical"}
        return self.admin.get("posts/", params=query).raise_for_status().json()["posts"]

    def edit(self, post, **changes):
        changed = {"posts": [changes | {"updated_at": post["updated_at"]}]}
        self.admin.put(f"posts/{post['id']}/", json=changed).raise_for_status()


@contextmanager
def real_ghost(installed, home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    shutil.copytree(installed / "ghost" / "content", home / "content")
    settings = {
        "NODE_ENV": "development",
        "url": url,
        "server__host": "127.0.0.1",
        "server__port": str(port),
        "paths__contentPath": str(home / "content"),
        "paths__fixtures": _without_pictures(installed, "fixtures/fixtures", home),
        "paths__defaultSettings": _without_pictures(installed, "default-settings/default-settings", home),
        "database__client": "better-sqlite3",
        "database__connection__filename": str(home / "ghost.db"),
        "mail__transport": "stub",
        "privacy__useTinfoil": "true",
        "updateCheck__url": _NOWHERE,
        "machinePayments__x402__enabled": "false",
        "sendWelcomeEmail": "false",
        "security__staffDeviceVerification": "false",
    }
    command, environment = [installed / "node" / "bin" / "node", "index.js"], settings | {"PATH": os.defpath}
    with (
        (home / "ghost.log").open("w") as log,
        subprocess.Popen(command, cwd=installed / "ghost", env=environment, stdout=log, stderr=log) as process,
        httpx2.Client(base_url=f"{url}/ghost/api/admin/", headers={"Origin": url}, timeout=60) as admin,
    ):
        try:
            _wait(admin, process, home / "ghost.log")
            yield RealGhost({"GHOST_URL": url, "GHOST_ADMIN_KEY": _new_key(admin)}, admin)
        finally:
            process.kill()


def _without_pictures(installed, name, home):
    """Ghost fetches the pictures that its first post and its settings name."""
    shipped = (installed / "ghost/core/server/data/schema" / f"{name}.json").read_text()
    copy = home / name.partition("/")[0]
    copy.with_suffix(".json").write_text(shipped.replace("https://static.ghost.org", _NOWHERE))
    return str(copy)


def _wait(admin, process, log):
    deadline = time.monotonic() + _BOOT
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if admin.get("authentication/setup/").is_success:
                return
        time.sleep(0.5)
    raise TimeoutError(f"Ghost did not start:\n{log.read_text()[-2000:]}")


def _new_key(admin):
    admin.post("authentication/setup/", json={"setup": [_OWNER]}).raise_for_status()
    admin.post("session/", json={"username": _OWNER["email"], "password": _OWNER["password"]}).raise_for_status()
    made = admin.post("integrations/", params={"include": "api_keys"}, json={"integrations": [{"name": "Masthead"}]})
    return next(key["secret"] for key in made.json()["integrations"][0]["api_keys"] if key["type"] == "admin")
