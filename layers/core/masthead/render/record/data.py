"""record.json. Scripts depend on its keys, so each is named here and none follows a stored value's shape."""

from collections.abc import Iterable
from typing import Any

from masthead.domain.articles.documents import Citation
from masthead.domain.ask.answers import confidence
from masthead.domain.ask.ranking import Ranked
from masthead.domain.debate.disputes import STANCES, Contest, Stance
from masthead.domain.debate.threads import Thread
from masthead.domain.evaluation.shortlist import Seat
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.evidence.flags import Flag
from masthead.domain.issue.draft import Section
from masthead.domain.issue.plan import Pick
from masthead.domain.record.record import Record
from masthead.domain.runs.run import Source
from masthead.render.issue.layout import lay_out

Json = dict[str, Any]


def record_data(record: Record) -> Json:
    run, draft, usage, issue = record.run, record.draft, record.usage, lay_out(record)
    return {
        "run": run.id,
        "kind": run.kind,
        "date": run.date.isoformat(),
        "question": run.question,
        "model": run.models.name,
        "status": "concluded" if draft.thesis else "no_conclusion",
        "thesis": draft.thesis,
        "no_conclusion": None if draft.thesis else draft.no_conclusion,
        "subject": issue.subject,
        "preview": issue.preview,
        "personas": [_only(member, "id", "name", "role") for member in run.panel.members],
        "articles": [_article(source, record) for source in record.sources.values()],
        "exits": [
            {"article": article, "reason": departure.exit, **_only(departure, "url", "title")}
            for article, departure in record.departures.items()
        ],
        "verdicts": [_verdict(verdict) for verdict in record.verdicts],
        "first_verdicts": [_verdict(verdict) for verdict in record.first_verdicts],
        "absences": [{"article": a.article, "persona": a.member, "reason": a.reason} for a in record.absences],
        "shortlist": [_seat(seat) for seat in record.shortlist.seats],
        "threads": [_thread(thread, place, record) for place, thread in enumerate(record.threads.threads)],
        "takes": [
            {"persona": take.member, **_only(take, "article", "position", "confidence", "line")}
            for take in record.takes.takes
        ],
        "disputes": [_dispute(contest) for contest in record.challenge.contests],
        "responses": [
            {"persona": response.member, **_only(response, "stance", "point", "wrong_if")}
            for response in record.thesis.responses
        ],
        "pieces": [_piece(section, record) for section in draft.sections if section.is_story and section.articles],
        "picks": [_pick(pick) for pick in record.plan.picks],
        "columns": [_pick(pick) for pick in record.plan.columns],
        "left_out": [{"article": article, "reason": reason} for article, reason in record.plan.left_out.items()],
        "audits": list(record.review.audits),
        "findings": [
            _only(finding, "audit", "sentence", "before", "after", "by", "reason", "applied")
            for finding in record.review.findings
        ],
        "sentences": [
            {
                **_only(sentence, "id", "text", "kind", "author"),
                "citations": _citations(sentence.citations),
                "section": section.kind,
                "part": paragraph.part,
            }
            for section, paragraph, sentence in draft.placed()
        ],
        "defaults": [_only(default, "stage", "what", "reason") for default in record.defaults],
        "usage": {
            "calls": usage.calls,
            "usd": round(usage.usd, 6),
            "tokens": _only(usage.tokens, "input", "cache_write", "cache_read", "output"),
            "unpriced": list(usage.unpriced),
            "classification": {"calls": record.classification.calls, "usd": round(record.classification.usd, 6)},
        },
        **(_inquiry(record) if record.positions else {}),
        **({"status": "ranked", "ranking": list(map(_ranked, record.ranking))} if record.ranking else {}),
    }


def _ranked(row: Ranked) -> Json:
    return {
        "rank": row.rank,
        **_only(row.item, "id", "name", "call"),
        "articles": list(row.item.sources),
        "group": row.group.name.lower(),
        "panel": row.by_panel.name.lower(),
        "answers": [
            {
                "persona": verdict.member,
                **_only(verdict, "answer", "confidence", "reason", "next_step"),
                "citations": _citations(verdict.citations),
                "flags": _flags(verdict.flags),
            }
            for verdict in row.verdicts
        ],
    }


def _inquiry(record: Record) -> Json:
    level, _ = confidence(record.draft, record.challenge.contests, record.evidence)
    return {
        "view": record.run.view and _only(record.run.view, "text", "confidence"),
        "confidence": level if record.draft.thesis and not (record.run.view or record.run.models.provisional) else None,
        "follows": record.run.earlier and record.run.earlier.run,
        "answers": [
            {
                "persona": position.member,
                **_only(position, "answer", "confidence", "stated_confidence", "on_view", "from_experience"),
                "claims": [{"text": claim.text, "citations": _citations(claim.citations)} for claim in position.claims],
                "flags": _flags(position.flags),
            }
            for position in record.positions
        ],
    }


def _article(source: Source, record: Record) -> Json:
    return {
        **_only(source, "id", "url", "title", "publisher"),
        "published": source.published and source.published.date().isoformat(),
        "theme": record.survey.theme(source),
        "mark": source.mark.vote,
        "note": source.mark.note,
        "sentences": list(record.evidence[source.id].sentences),
    }


def _verdict(verdict: Verdict) -> Json:
    return {
        "article": verdict.article,
        "persona": verdict.member,
        **_only(verdict, "act", "skip", "confidence", "stated_confidence", "assessment", "angle"),
        "from_article": list(verdict.from_article),
        **_only(verdict, "from_experience", "case_against"),
        "flags": _flags(verdict.flags),
    }


def _seat(seat: Seat) -> Json:
    return {
        "article": seat.article,
        "track": seat.score.track,
        "score": seat.score.total,
        "reason": seat.reason,
        "terms": [_only(term, "label", "points") for term in seat.score.terms],
    }


def _thread(thread: Thread, place: int, record: Record) -> Json:
    return {
        "stories": [_only(strand, "article", "role", "says") for strand in thread.strands],
        **_only(thread, "point", "proposition"),
        "opinions": [
            {"persona": opinion.member, **_only(opinion, "belief", "confidence", "reason")}
            for opinion in record.takes.opinions
            if opinion.thread == place
        ],
    }


def _piece(section: Section, record: Record) -> Json:
    main = section.articles[0]
    planned = (p.section for p in record.plan.pieces if main in p.articles and p.kind == section.kind)
    return {
        "section": section.key or next(planned, section.kind),
        "headline": section.headline or record.sources[main].title,
        "articles": list(section.articles),
    }


def _pick(pick: Pick) -> Json:
    return _only(pick, "article", "section", "reason")


def _dispute(contest: Contest) -> Json:
    return {
        "articles": list(contest.dispute.articles),
        "proposition": contest.dispute.proposition,
        "outcome": contest.outcome,
        "origin": contest.dispute.origin,
        **{stance: _side(contest, stance) for stance in STANCES},
        "turns": [
            {
                "persona": contest.dispute.side(turn.stance).member,
                **_only(turn, "stance", "exchange", "argument"),
                "citations": _citations(turn.citations),
                "flags": _flags(turn.flags),
            }
            for turn in contest.turns
        ],
        "question": contest.question,
        "summing_up": contest.summing_up
        and _only(contest.summing_up, "affirm_is_right_that", "deny_is_right_that", "would_be_settled_by"),
    }


def _side(contest: Contest, stance: Stance) -> Json:
    closing = contest.closing(stance)
    return {
        "persona": contest.dispute.side(stance).member,
        **_only(closing, "exit", "point"),
        "citations": _citations(closing.citations),
        "flags": _flags(closing.flags),
    }


def _citations(citations: Iterable[Citation]) -> list[Json]:
    return [_only(citation, "article", "sentence") for citation in citations]


def _flags(flags: Iterable[Flag]) -> list[Json]:
    return [_only(flag, "kind", "detail") for flag in flags]


def _only(value: object, *names: str) -> Json:
    return {name: getattr(value, name) for name in names}
