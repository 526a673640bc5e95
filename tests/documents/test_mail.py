import datetime as dt
from email.message import EmailMessage

import pytest

from masthead.adapters.documents.mail import mail_document

TEXT = "Légal has not signed the order, and the\nrenewal is at risk.\n"


def mail(text=TEXT, **encoding):
    message = EmailMessage()
    message["From"], message["To"] = '"Lée, Ann" <ann@fernlow.example>', "bo@quillby.example"
    message["Subject"], message["Date"] = "Renewal – where we are", "Tue, 04 Mar 2031 09:00:00 +0100"
    message.set_content(text, **encoding)
    return message


def with_html_and_a_file():
    message = mail("The plain twin.")
    message.add_alternative(f"<p>{TEXT}</p>", subtype="html")
    message.add_attachment("Another file's text.", filename="notes.txt")
    return message


@pytest.mark.parametrize(
    "saved",
    [
        mail().as_bytes(),
        mail().as_bytes().replace(b"\n", b"\r\n"),
        mail(charset="iso-8859-1", cte="quoted-printable").as_bytes(),
        mail(cte="base64").as_bytes(),
        with_html_and_a_file().as_bytes(),
    ],
    ids=["plain", "windows line ends", "latin-1", "base64", "html"],
)
def test_a_mail_reads_the_same_however_it_was_sent(saved):
    document = mail_document(saved)
    assert (document.title, document.author) == ("Renewal – where we are", "Lée, Ann")
    assert (document.published, document.sentences[0]) == (dt.date(2031, 3, 4), " ".join(TEXT.split()))
    assert document.sentences[1:] == (("Attached, and not read: notes.txt",) if b"notes.txt" in saved else ())


def test_an_attached_mail_follows_the_one_that_carries_it():
    outer = mail("See below.")
    outer.add_attachment(mail("The budget is frozen."))
    assert mail_document(outer.as_bytes()).sentences == ("See below.", "The budget is frozen.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"Just some notes.", "no sender"), (b"From: a@b.example\n" + b"Content-Type: message/rfc822\n\n" * 900, "parts")],
    ids=["notes", "nested"],
)
def test_what_is_no_mail_says_why(data, cause):
    with pytest.raises(ValueError, match=cause):
        mail_document(data)


def test_a_subject_in_a_damaged_encoding_does_not_lose_the_mail():
    saved = b"From: a@fernlow.example\nSubject: =?u\xfftf-8?q?Prices?=\n\nThey rose."
    assert mail_document(saved).sentences == ("They rose.",)
