"""A small week's Record, built by hand, that has one of everything the outputs must show."""

import datetime as dt
from dataclasses import replace

from masthead.domain.articles.article import Classification
from masthead.domain.articles.documents import Block, Citation, Document
from masthead.domain.articles.marks import Mark
from masthead.domain.ask.answers import MemberAnswer
from masthead.domain.debate.disputes import Challenge, Closing, Contest, Dispute, Framing, Side, Struck, Turn
from masthead.domain.debate.takes import QuickTakes, first_position, tally
from masthead.domain.debate.thesis import Claim, Response, ThesisRound
from masthead.domain.evaluation.shortlist import Shortlist, shortlist
from masthead.domain.evaluation.survey import Contradiction, Survey
from masthead.domain.evaluation.verdicts import Absence, Tension, Verdict, by_article
from masthead.domain.evidence.flags import Flag
from masthead.domain.evidence.prose import Paragraph, Sentence, quotation
from masthead.domain.issue.draft import Draft, Section, numbered
from masthead.domain.issue.plan import NoteReply, Plan, PlannedPiece
from masthead.domain.issue.review import AUDITS, Finding, Review
from masthead.domain.llm.choice import models_for
from masthead.domain.llm.models import Spending, Tokens, Usage
from masthead.domain.panel.panel import Column, Member, Panel
from masthead.domain.record.record import Record
from masthead.domain.runs.run import Default, Departure, Run, RunState, Source

NOW = dt.datetime(2026, 12, 19, 12, tzinfo=dt.UTC)
SEATS, USAGE, AGENTS, DEDUPE, EMAIL, WEBINAR = (f"a{n}f00d{n}c0ffee" for n in range(1, 7))
HOSTILE = (
    " <script>alert(1)</script> <img src=x onerror=alert(1)> </template> [x](javascript:alert(1))"
    ' <javascript:alert(1)> **b** _i_ `c` ~~s~~ &amp; "q" {{ 7*7 }} {% raw %} \\ #'
)
STORIES = {
    SEATS: (
        "Seat pricing is running out of seats",
        "Pricing Notes",
        ("Seat revenue fell 12% across 40 vendors.", "Most of the fall came at renewal.", "Discounts did not help."),
        ("Vendors with a usage tier grew 9%.", "The sample leans toward support software."),
    ),
    USAGE: (
        "Buyers hate a bill they cannot forecast",
        "The Deal Desk",
        ("Finance teams rejected 31% of usage contracts.", "A spending cap rescued half of those deals."),
        ("Procurement took three weeks longer.",),
    ),
    AGENTS: (
        "We replaced our SDRs with agents, then hired them back",
        "Outbound Diary",
        ("Meetings booked doubled in the first month.", "Only one in nine was held."),
        ("Two domains were blocked as spam.",),
    ),
    DEDUPE: ("The dull job of merging accounts", "Ops Weekly", ("One account in five was a duplicate.",)),
    EMAIL: ("A plain-text email beat our best design", "Small Budget", ("Replies rose from 2% to 5%.",)),
    WEBINAR: ("Ten webinar tips", "Vendor Blog", ("Start on time.",)),
}
ACTS = {  # Builder, Closer, Architect, Contrarian; None is an absence
    SEATS: ("STRONG_PICK", "objection", "RECOMMEND", "not_for_me"),
    USAGE: ("CONDITIONAL", "STRONG_PICK", "RECOMMEND", "RECOMMEND"),
    AGENTS: ("RECOMMEND", "RECOMMEND", "CONDITIONAL", "STRONG_PICK"),
    DEDUPE: ("not_for_me", None, "STRONG_PICK", "not_for_me"),
    EMAIL: ("RECOMMEND", "CONDITIONAL", "not_for_me", "not_for_me"),
    WEBINAR: ("not_for_me", "not_for_me", "not_for_me", "objection"),
}


def cite(article, *numbers):
    return tuple(Citation(article=article, sentence=number) for number in numbers)


def fact(text, citations):
    return Sentence(text=text, kind="fact", citations=citations)


def opinion(text, citations=()):
    return Sentence(text=text, kind="opinion", citations=citations)


def paragraph(part, *sentences, member=None):
    return Paragraph(part=part, sentences=sentences, member=member)


def with_draft(record, draft):
    return replace(record, review=record.review.model_copy(update={"draft": numbered(draft)}))


def with_run(record, **fields):
    return replace(record, run=record.run.model_copy(update=fields))


def week(extra="", model="claude"):
    """`extra` is added to every piece of text that comes from a feed, the curator or a model."""
    panel = _panel(extra)
    evidence = {
        article: Document(
            title=title + extra,
            publisher=publisher + extra,
            url=f"https://news.example/{title.split()[1].lower()}",
            blocks=tuple(Block(sentences=tuple(text + extra for text in block)) for block in blocks),
        )
        for article, (title, publisher, *blocks) in STORIES.items()
    }
    sources = {article: _source(article, document, extra) for article, document in evidence.items()}
    acts = [(a, member.id, act) for a, row in ACTS.items() for member, act in zip(panel.judges, row, strict=True)]
    verdicts = [_verdict(article, member, act, extra) for article, member, act in acts if act]
    seated = shortlist(sources, by_article(verdicts), panel)
    takes = [
        first_position(verdict).model_copy(update={"line": "I have not changed my mind." + extra})
        for verdict in verdicts
        if verdict.article in seated.articles
    ]
    challenge = _challenge(extra)
    draft = numbered(_draft(evidence, extra))
    hedged = draft.part("happened")[0]
    objection = Response(member="closer", stance="push_back", point="Buyers will not sign for it." + extra)
    run = Run(
        id="weekly-2026-12-19-1",
        date=NOW.date(),
        question=panel.question,
        panel=panel,
        models=models_for(panel, model),
        feeds=6,
    )
    return Record(
        run=run,
        state=RunState(id=run.id, panel=panel.id, date=run.date, cutoff=NOW, frozen_at=NOW, status="finished"),
        departures={
            name: Departure(exit=reason, title=f"The {name} story{extra}", publisher="Elsewhere")
            for name, reason in {
                "old": "backlog",
                "recipe": "off_topic",
                "football": "off_topic",
                "reprint": "copy",
            }.items()
        },
        sources=sources,
        evidence=evidence,
        verdicts=verdicts,
        absences=[Absence(article=a, member=m, reason="The reply was cut off." + extra) for a, m, x in acts if not x],
        survey=Survey(
            themes={SEATS: "Pricing" + extra, USAGE: "Pricing" + extra},
            gaps=("Nothing on retention." + extra,),
            contradictions=(Contradiction(first=SEATS, second=USAGE, about="whether usage sells" + extra),),
        ),
        shortlist=seated,
        takes=tally(seated.articles, takes, by_article(verdicts), panel.rules),
        framing=Framing(disputes=tuple(contest.dispute for contest in challenge.contests)),
        challenge=challenge,
        thesis=ThesisRound(
            proposed=Claim(text="Seat pricing is dead." + extra, citations=cite(SEATS, 1)),
            responses=(
                objection,
                Response(member="builder", stance="endorse", point="Yes." + extra, wrong_if="Seats recover." + extra),
            ),
            thesis=Claim(text=draft.thesis, citations=cite(SEATS, 1) + cite(USAGE, 2)),
            objection=objection,
        ),
        plan=Plan(
            pieces=(
                PlannedPiece(
                    section="deep_dive",
                    kind="deep_dive",
                    articles=(SEATS,),
                    angle="It has the week's best data." + extra,
                ),
                PlannedPiece(
                    section="deep_dive", kind="deep_dive", articles=(USAGE,), angle="It is the buyer's side." + extra
                ),
                PlannedPiece(section="reading_stack", kind="reading_stack", articles=(EMAIL,)),
                PlannedPiece(section="corner", kind="column", articles=(AGENTS,)),
            ),
            left_out={DEDUPE: "Other stories were preferred."},
            notes=(NoteReply(article=USAGE, followed=True, reason="It runs as a deep dive." + extra),),
        ),
        first_draft=draft,
        review=Review(
            draft=draft,
            audits=AUDITS,
            findings=(
                Finding(
                    audit="hedge",
                    by="reviewer",
                    sentence=hedged.id,
                    before="Seat revenue fell 12% everywhere." + extra,
                    after=hedged.text,
                    reason="The source speaks of 40 vendors." + extra,
                ),
                Finding(
                    audit="citation",
                    by="code",
                    sentence="s99",
                    before="Churn tripled." + extra,
                    after=None,
                    reason="No source says so.",
                ),
            ),
        ),
        defaults=[Default(stage="takes", what="Architect keeps first positions", reason="No usable reply." + extra)],
        spending=[
            Spending(stage="evaluate", usage=_usage(6, 0.20), started=0, ended=40),
            Spending(stage="evaluate", usage=_usage(18, 0.55), started=10, ended=60),
            Spending(stage="review", usage=_usage(5, 0.25), started=100, ended=112),
        ],
    )


def question():
    """A run of kind `ask`: findings, and no shortlist, takes or picks."""
    record = with_run(week(), kind="ask", feeds=0)
    found = paragraph("body", fact("Seat revenue is falling.", cite(SEATS, 1)))
    kept = [section for section in record.draft.sections if section.kind in ("thesis", "split")]
    draft = Draft(sections=(kept[0], Section(kind="findings", paragraphs=(found,)), *kept[1:]))
    return replace(
        with_draft(record, draft),
        state=RunState(**dict(record.state) | {"kind": "ask"}),
        positions=[
            MemberAnswer(member=record.verdicts[0].member, answer="", claims=(), stated_confidence=50, confidence=50)
        ],
        departures={},
        survey=Survey(),
        shortlist=Shortlist(seats=()),
        takes=QuickTakes(takes=(), locked=(), flagged=()),
        plan=Plan(),
    )


def _usage(calls, usd):
    return Usage(calls=calls, usd=usd, tokens=Tokens(input=900 * calls, cache_read=2000 * calls, output=300 * calls))


def _panel(extra):
    def member(name, role):
        notes = dict.fromkeys(("prior", "method", "evidence_standard", "refuses", "anchors"), "")
        return Member(id=name.lower(), name=name + extra, role=role, reads_as="a practitioner", lens=(), **notes)

    scorers = [member(name, "scorer") for name in ("Builder", "Closer", "Architect")]
    return Panel(
        id="weekly",
        name="The Pipeline" + extra,
        audience="revenue teams",
        question="What should a revenue team do differently this week?",
        columns=(Column(key="corner", title="Contrarian corner", member="contrarian"),),
        members=(*scorers, member("Contrarian", "contrarian"), member("Editor", "moderator")),
        reviewer=member("Reviewer", "reviewer"),
        scoring={"seats": 5},
    )


def _source(article, document, extra):
    return Source(
        id=article,
        document=document.hash,
        title=document.title,
        publisher=document.publisher,
        url=document.url,
        story=article,
        published=NOW - dt.timedelta(days=3),
        classification=Classification(relevance=8, model="m", credibility="high", summary="A summary." + extra),
        mark=Mark(vote="up", note="underrated" + extra, at=NOW) if article == USAGE else Mark(),
    )


def _verdict(article, member, act, extra):
    skip = act if act.islower() else None
    return Verdict(
        article=article,
        member=member,
        act="SKIP" if skip else act,
        skip=skip,
        stated_confidence=90,
        confidence=80,
        assessment=f"As the {member} I weighed “{STORIES[article][0]}” with care. Then I made up my mind.{extra}",
        angle="Lead with the number." + extra,
        tensions=(Tension(member="closer", about="the sample" + extra),),
        from_article=(1,),
        from_experience="I have seen this before." + extra,
        flags=(Flag(kind="name", detail="the article does not name Acme" + extra, rejects=False),),
    )


def _challenge(extra):
    def side(member, backs=None):
        return Side(member=member, first_position="This is where I began." + extra, backs=backs)

    contradiction = Contest(
        dispute=Dispute(
            origin="contradiction",
            articles=(SEATS, USAGE),
            proposition="UNCHECKED proposition" + extra,
            affirm=side("builder", SEATS),
            deny=side("closer", USAGE),
        ),
        reframed_from="Usage pricing is better." + extra,
        turns=(
            Turn(stance="affirm", exchange=1, argument="Growth went to usage." + extra, citations=cite(SEATS, 4)),
            Turn(stance="deny", exchange=1, argument="Only where it was signed." + extra, citations=cite(USAGE, 1)),
        ),
        affirm=Closing(exit="stands", point="UNCHECKED point" + extra, citations=cite(SEATS, 1, 4)),
        deny=Closing(exit="stands", point="UNCHECKED reply", citations=cite(USAGE, 1) + cite(SEATS, 5)),
    )
    assigned = Contest(
        dispute=Dispute(
            origin="assigned",
            articles=(EMAIL,),
            proposition="Plain text wins.",
            affirm=side("builder", EMAIL),
            deny=side("contrarian"),
        ),
        affirm=Closing(exit="stands", citations=cite(EMAIL, 1)),
        deny=Closing(
            exit="no_evidence", struck=(Struck(citation=cite(EMAIL, 44)[0], reason="no such sentence" + extra),)
        ),
    )
    return Challenge(contests=(contradiction, assigned))


def _draft(evidence, extra):
    def quotes(article, *numbers):
        return [quotation(citation, evidence) for citation in cite(article, *numbers)]

    def section(kind, articles, *paragraphs, **fields):
        return Section(kind=kind, articles=articles, paragraphs=paragraphs, **fields)

    def view(text, citations=()):
        return opinion(text + extra, citations)

    thesis = "Seats are shrinking and meters frighten buyers, so the winning price is usage with a cap."
    sections = (
        section(
            "subject",
            (),
            paragraph("subject", view("Put a cap on it")),
            paragraph("preview", view("Seats shrink, meters scare.")),
        ),
        section(
            "thesis",
            (),
            paragraph("thesis", view(thesis, cite(SEATS, 1) + cite(USAGE, 2))),
            paragraph("objection", view("A cap is a seat by another name."), member="closer"),
        ),
        section(
            "deep_dive",
            (SEATS,),
            paragraph(
                "happened",
                fact("Seat revenue fell 12% across 40 vendors." + extra, cite(SEATS, 1)),
                fact("Renewals took most of the damage." + extra, cite(SEATS, 2)),
                fact("Finance turned down 31% of usage contracts." + extra, cite(USAGE, 1)),
            ),
            paragraph("matters", view("Your best customers now need fewer logins.")),
            paragraph("do", view("Price one renewal both ways this week.")),
            paragraph("caveat", *quotes(SEATS, 5)),
        ),
        section("deep_dive", (USAGE,), paragraph("happened", fact("A cap saved deals." + extra, cite(USAGE, 2)))),
        section("column", (AGENTS,), paragraph("body", *quotes(AGENTS, 1, 2, 3)), title="Contrarian corner"),
        section("reading_stack", (EMAIL,), paragraph("body", *quotes(EMAIL, 1), view("Try it on Friday."))),
        section(
            "split",
            (SEATS, USAGE),
            paragraph("proposition", view("Vendors should move to usage pricing now.")),
            paragraph("affirm", view("The growth is all in usage."), *quotes(SEATS, 1, 4), member="builder"),
            paragraph("deny", view("Buyers will not sign."), *quotes(USAGE, 1), *quotes(SEATS, 5), member="closer"),
            contest=0,
        ),
        section(
            "split",
            (EMAIL,),
            paragraph("proposition", view("Plain text wins.")),
            paragraph("affirm", *quotes(EMAIL, 1), member="builder"),
            contest=1,
        ),
    )
    return Draft(sections=sections)
