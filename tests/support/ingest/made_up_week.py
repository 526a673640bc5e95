"""A week of any size, made up from seeded words and written as feed files."""

import datetime as dt
import random
from email.utils import format_datetime

from tests.support.llm.messages_rules import CHARACTERS_A_TOKEN

DAY = dt.date(2026, 12, 19)
PUBLISHERS = 12

_WHO = "sales,finance,support,growth,pricing,partner,field,product,renewals,operations,marketing,onboarding"
_DID = "rebuilt,dropped,measured,doubled,audited,automated,delayed,simplified,tested,moved,merged,questioned"
_WHAT = (
    "lead routing,discount policy,sales forecast,free trial,cold email,usage billing,demo script,territory plan,"
    "data pipeline,renewal process,referral scheme,security review,landing page,quota model,agent pilot,CRM cleanup"
)
_WHEN = "after,before,because,although,while,once"
_THEM = "buyers,champions,managers,analysts,founders,resellers,auditors,engineers,customers,investors,agencies"
_SAID = "complained about,asked for,paid for,ignored,doubted,praised,copied,waited for,argued over,gave up on"


def made_up_week(folder, articles, tokens=2_000, seed=0):
    """Write the feeds of the six days up to DAY, and give the path of the list of them."""
    folder.mkdir(parents=True, exist_ok=True)
    names = [f"publisher-{number}.xml" for number in range(min(articles, PUBLISHERS))]
    for number, name in enumerate(names):
        items = "".join(_item(article, tokens, seed) for article in range(number, articles, PUBLISHERS))
        channel = f"<title>Made-up Journal {chr(65 + number)}</title><link>{_site(number)}</link>{items}"
        (folder / name).write_text(f'<?xml version="1.0"?><rss version="2.0"><channel>{channel}</channel></rss>')
    listing = folder / "feeds.opml"
    outlines = "".join(f'<outline type="rss" xmlUrl="{name}"/>' for name in names)
    listing.write_text(f'<?xml version="1.0"?><opml version="2.0"><body>{outlines}</body></opml>')
    return listing


def address(article):
    return f"{_site(article % PUBLISHERS)}/{DAY}/story-{article}"


def _site(publisher):
    return f"https://journal-{publisher}.example"


def _item(article, tokens, seed):
    chance = random.Random(f"{seed} {article}")
    paragraphs = []
    while sum(map(len, paragraphs)) < tokens * CHARACTERS_A_TOKEN:
        paragraphs.append(" ".join(_sentence(chance) for _ in range(2)))
    title = f"Why the {_one(chance, _WHO)} team {_one(chance, _DID)} its {_one(chance, _WHAT)}, part {article + 1}"
    published = dt.datetime.combine(DAY, dt.time(), dt.UTC) - dt.timedelta(hours=chance.randrange(24 * 5))
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f"<item><title>{title}</title><link>{address(article)}</link>"
        f"<pubDate>{format_datetime(published)}</pubDate><description><![CDATA[{text}]]></description></item>"
    )


def _sentence(chance):
    who, did, what, when, them, said, other = (
        _one(chance, words) for words in (_WHO, _DID, _WHAT, _WHEN, _THEM, _SAID, _WHAT)
    )
    count = f"{chance.randint(12, 60)} " if chance.random() < 0.3 else ""
    return f"The {who} team {did} its {what} {when} {count}{them} {said} the {other}."


def _one(chance, words):
    return chance.choice(words.split(","))
