from masthead.domain.ingest.feeds import Feed
from masthead.steps.ingest.subscriptions import subscribe
from tests.support.aws.deployed import deployed
from tests.support.ingest.imap_server import ImapServer
from tests.support.ingest.mails import mail
from tests.support.ingest.readwise_server import TOKEN, ReadwiseServer


def test_the_morning_reads_mail_and_readwise_with_keys_from_ssm(claude, tmp_path):
    with ImapServer(tmp_path) as imap, ReadwiseServer() as readwise:
        loopback = {
            "SSL_CERT_FILE": imap.variables["SSL_CERT_FILE"],
            "READWISE_BASE_URL": readwise.variables["READWISE_BASE_URL"],
        }
        with deployed(loopback, Panel="starter") as cloud:
            cloud.store_secret("anthropic-api-key", claude.key)
            cloud.store_secret("readwise-token", TOKEN)
            for name in ("host", "user", "password"):
                cloud.store_secret(f"imap-{name}", imap.variables[f"IMAP_{name.upper()}"])
            now = cloud.context.now()
            imap.deliver(mail(date=now).as_bytes(), now)
            readwise.save("Saved", now)
            subscribe(cloud.context, [Feed(url="imap:Newsletters"), Feed(url="readwise")])
            assert cloud.morning().startswith("Read 2 feeds: 2 new articles. 2 articles classified")
