"""Fictional newsletters, as they come to the curator."""

from email.message import EmailMessage
from email.utils import format_datetime

from tests.support.ingest.sites import YESTERDAY

CURATOR = "ann.curator@inbox.example"
TOKEN = "Zq9SubscriberToken77"
SENDER = "Harbour Notes <news@harbour.example>"
WORDS = "Fernlow raised its price to $320 a year. Churn fell to 4% in the quarter."


def newsletter_html(body=f"<p>{WORDS}</p>", web_version=f"https://harbour.example/p/new-prices?token={TOKEN}"):
    return f"""<html><head><title>Harbour</title><style>p {{ margin: 0 }}</style></head><body>
<span style="display:none">A peek inside&zwnj;&nbsp;&zwnj;&nbsp;</span>
<table><tr><td><a href="{web_version}">View this email in your browser</a></td></tr>
<tr><td>{body}</td></tr>
<tr><td><p>&copy; 2031 Harbour Notes</p><p>3 Quay Road, Port Example</p>
<p>This email was sent to {CURATOR}.<br><a href="https://harbour.example/u/{TOKEN}">Unsubscribe</a></p>
<p>Powered by Postbag</p></td></tr></table></body></html>"""


def mail(subject="New prices", html=None, *, text=None, sender=SENDER, date=YESTERDAY, attached=None, headers=None):
    message = EmailMessage()
    given = {"From": sender, "To": CURATOR, "Subject": subject, "Date": date and format_datetime(date)}
    for name, value in (
        given | {"Message-ID": f"<{subject.encode().hex()}@harbour.example>"} | (headers or {})
    ).items():
        if value:
            message[name] = value
    message.set_content(text or html or newsletter_html(), subtype="plain" if text else "html")
    if attached:
        message.add_attachment(attached)
    return message
