import gc
import os

import pytest
from hypothesis import settings

gc.set_threshold(50_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# No test may reach a real account or model, whatever the machine has configured.
ACCOUNTS = ("ANTHROPIC_", "AWS_", "OPENAI_", "MASTHEAD_", "SLACK_", "IMAP_", "READWISE_")
ACCOUNTS += ("BUTTONDOWN_", "GHOST_", "KIT_", "MAILCHIMP_")
for name in list(os.environ):
    if name.startswith(ACCOUNTS) or name.upper().endswith("_PROXY"):
        del os.environ[name]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test starts compiles the source again
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    ANTHROPIC_BASE_URL="http://127.0.0.1:9",
    SAM_CLI_TELEMETRY="0",
)


def pytest_sessionfinish():
    """pytest and Python each search for garbage several times as they exit. With the SDKs loaded that takes seconds."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def table():
    from masthead.adapters.storage.sqlite import SqliteTable

    return SqliteTable(":memory:")
