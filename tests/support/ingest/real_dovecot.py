"""A real Dovecot on loopback, with one account. It needs root, and `.ci/install_dovecot`."""

import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from imapclient import IMAPClient

from tests.support.ingest.certificates import loopback_certificate
from tests.support.ingest.mails import CURATOR

PASSWORD = "an-app-password"

_CONFIGURATION = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{certificate}
ssl_key = <{certificate}
auth_failure_delay = 0
mail_location = maildir:{home}/mail
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid=nobody gid=nogroup home={home}/mail
}}
service imap-login {{
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class RealDovecot:
    """Use it in a `with`. With `variables` in the environment, Masthead can read imap:INBOX."""

    def __enter__(self):
        with ExitStack() as stack:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            home.chmod(0o755)
            (home / "mail").mkdir()
            shutil.chown(home / "mail", "nobody", "nogroup")
            with socket.create_server(("127.0.0.1", 0)) as probe:
                self._port = probe.getsockname()[1]
            self._certificate = loopback_certificate(home)
            configuration = home / "dovecot.conf"
            configuration.write_text(
                _CONFIGURATION.format(home=home, certificate=self._certificate, password=PASSWORD, port=self._port)
            )
            process = stack.enter_context(subprocess.Popen(["dovecot", "-F", "-c", configuration]))
            stack.callback(process.terminate)
            self._wait()
            self._running = stack.pop_all()
        self.variables = {
            "IMAP_HOST": f"127.0.0.1:{self._port}",
            "IMAP_USER": CURATOR,
            "IMAP_PASSWORD": PASSWORD,
            "SSL_CERT_FILE": str(self._certificate),
        }
        return self

    def __exit__(self, *error):
        self._running.close()

    def client(self):
        """Signed in, as the curator's own mail program would be."""
        client = IMAPClient("127.0.0.1", self._port, ssl_context=ssl.create_default_context(cafile=self._certificate))
        client.login(CURATOR, PASSWORD)
        return client

    def deliver(self, raw, folder="INBOX"):
        with self.client() as client:
            client.append(folder, raw)

    def _wait(self):
        for _ in range(100):
            try:
                return self.client().logout()
            except ConnectionRefusedError:
                time.sleep(0.1)
        raise TimeoutError("Dovecot did not start")
