"""A question put to a panel about some documents: each member's own answer, and how sure the conclusion is."""

from collections.abc import Iterable, Sequence
from typing import Literal, assert_never

from masthead.domain.articles.article import Level
from masthead.domain.articles.documents import Evidence, existing
from masthead.domain.debate.disputes import Contest, Dispute, Side
from masthead.domain.evidence.flags import Flag
from masthead.domain.evidence.prose import Paragraph, Sentence
from masthead.domain.issue.draft import Draft, Section
from masthead.domain.issue.sections import opinion
from masthead.domain.panel.panel import Panel
from masthead.domain.values import Value

WHOLE_RECORD = "record"  # stands for a source's id where a member answers on all the documents at once
CHALLENGERS = 2  # members who may take the asker's own view to the challenge


class MemberAnswer(Value):
    """One member's answer, given alone."""

    member: str
    answer: str
    claims: tuple[Sentence, ...]
    stated_confidence: int
    confidence: int  # calibrated
    on_view: Literal["agree", "disagree", "none"] = "none"
    from_experience: str = ""
    flags: tuple[Flag, ...] = ()

    @property
    def side(self) -> Side:
        said = " ".join([self.answer, *(claim.text for claim in self.claims)])
        cited = tuple(citation for claim in self.claims for citation in claim.citations)
        return Side(member=self.member, first_position=said, citations=cited)


def between(affirm: MemberAnswer, deny: MemberAnswer, proposition: str, evidence: Evidence) -> Dispute:
    cited = existing((c for claim in (*affirm.claims, *deny.claims) for c in claim.citations), evidence)
    articles = tuple(dict.fromkeys(citation.article for citation in cited)) or tuple(evidence)
    return Dispute(
        origin="conflict", articles=articles, proposition=proposition, framed=True, affirm=affirm.side, deny=deny.side
    )


def _sympathy(position: MemberAnswer) -> int:
    match position.on_view:
        case "agree":
            return 1 + position.confidence
        case "none":
            return 0
        case "disagree":
            return -1 - position.confidence
    assert_never(position.on_view)


def against_the_view(view: str, positions: Sequence[MemberAnswer], evidence: Evidence) -> list[Dispute]:
    """The surest dissenters challenge the asker's view, and whoever is nearest to it argues for it."""
    by_sympathy = sorted(positions, key=_sympathy, reverse=True)
    disputes = []
    for dissenter in [p for p in reversed(by_sympathy[1:]) if p.on_view == "disagree"][:CHALLENGERS]:
        advocate = by_sympathy[0]
        articles = between(advocate, dissenter, view, evidence).articles
        assigned = Side(member=advocate.member, first_position="You were assigned to make the asker's case.")
        affirm = advocate.side if advocate.on_view == "agree" else assigned
        disputes.append(
            Dispute(
                origin="view", articles=articles, proposition=view, framed=False, affirm=affirm, deny=dissenter.side
            )
        )
    return disputes


def view_section(view: str, contests: Iterable[Contest], sources: Iterable[str]) -> Section:
    """The asker's view leads. Objections that stood the challenge print beside it, and never replace it."""
    paragraphs = opinion("thesis", view, author="curator")
    for contest in contests:
        if contest.dispute.origin == "view" and contest.deny.stands:
            paragraphs += opinion("objection", contest.deny.point, contest.dispute.deny.member, contest.deny.citations)
    return Section(kind="thesis", articles=tuple(sources), paragraphs=paragraphs)


def findings_section(
    position: MemberAnswer, panel: Panel, contests: Iterable[Contest], sources: Iterable[str]
) -> Section:
    """A member's answer and claims. An answer whose holder went on to withdraw is not printed as if it stood."""
    withdrew = any(
        contest.dispute.side(stance).member == position.member and contest.closing(stance).withdrew
        for contest in contests
        for stance in ("affirm", "deny")
        if contest.dispute.origin != "view" or stance == "deny" or position.on_view == "agree"
    )
    title = panel.member(position.member).name
    title += ", who later withdrew a point" if withdrew else f", confidence {position.confidence}"
    answer = () if withdrew else opinion("body", position.answer)
    claims = tuple(Paragraph(sentences=(claim,)) for claim in position.claims)
    return Section(kind="findings", title=title, articles=tuple(sources), paragraphs=answer + claims)


def confidence(draft: Draft, contests: Iterable[Contest], evidence: Evidence) -> tuple[Level, list[str]]:
    """High, less a level for each weakness in the panel's conclusion. No member's figure is averaged into it."""
    thesis = draft.part("thesis")
    cited = existing((citation for sentence in thesis for citation in sentence.citations), evidence)
    weaknesses = []
    if len(cited) < 2:
        weaknesses.append("it rests on one passage")
    if len({citation.article for citation in cited}) < 2:
        weaknesses.append("it rests on one document")
    if any(contest.outcome == "unresolved" for contest in contests):
        weaknesses.append("a dispute is unresolved")
    if draft.part("objection"):
        weaknesses.append("an objection stands")
    levels: tuple[Level, ...] = ("high", "medium", "low")
    return levels[min(2, len(weaknesses))], weaknesses
