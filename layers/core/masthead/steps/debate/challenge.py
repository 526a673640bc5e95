"""Round 2: two exchanges, and then each side stands on two citations or withdraws."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from masthead.domain.articles.documents import Citation, Evidence, existing, exists, passage
from masthead.domain.debate.disputes import (
    CITATIONS_TO_STAND,
    STANCES,
    Challenge,
    Closing,
    Contest,
    Dispute,
    Stance,
    Struck,
    Turn,
    independent,
    opposite,
)
from masthead.domain.evidence.flags import Flag
from masthead.prompts.debate.disputes import Argue, Argument, Moderate
from masthead.prompts.evidence.entailment import Entails, Test
from masthead.prompts.question import SENTENCE_LIMIT
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage

MOST_CITATIONS = 4  # checked for each closing; each check is a call
ARGUMENT_LIMIT = 3_000  # characters


def challenge(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "challenge")

    def argue_all() -> Challenge:
        evidence = stage.run_store.debated_evidence()
        hearings = [Hearing(stage, evidence, dispute) for dispute in stage.run_store.framing.need().disputes]
        return Challenge(contests=tuple(stage.asker.each(Hearing.hold, hearings, "Round 2")))

    outcomes = Counter(contest.outcome for contest in stage.run_store.challenge.once(argue_all).contests)
    told = ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items()))
    return f"Round 2: {told or 'nothing to dispute'}."


@dataclass
class Hearing:
    """One dispute while it is being argued."""

    stage: Stage
    evidence: Evidence
    dispute: Dispute
    turns: list[Turn] = field(default_factory=list)
    unheard: set[Stance] = field(default_factory=set)  # the sides of which a closing could not be had

    def hold(self) -> Contest:
        proposed = self.dispute.proposition
        self._exchange(1, "affirm")
        if speaker := self._moderate():
            self._exchange(2, speaker)

        closings = self._rebutted(self.stage.asker.each(self._closing, STANCES))

        def last_try(stance: Stance) -> Closing:
            closing = closings[stance]
            return self._closing(stance, closing.struck) if closing.exit == "no_evidence" else closing

        closings = self._rebutted(self.stage.asker.each(last_try, STANCES))
        for stance in self.unheard:
            if closings[stance].exit == "no_evidence":  # a failed call is not a withdrawal
                closings[stance] = closings[stance].model_copy(update={"exit": "absent"})
        return Contest(
            dispute=self.dispute,
            reframed_from=proposed if proposed != self.dispute.proposition else None,
            turns=tuple(self.turns),
            affirm=closings["affirm"],
            deny=closings["deny"],
        )

    def _exchange(self, number: int, first: Stance) -> None:
        for stance in (first, opposite(first)):
            reply = self._argue(stance)
            cited = existing(reply.citations, self.evidence)[:MOST_CITATIONS]
            argument = reply.argument[:ARGUMENT_LIMIT]
            flags = self._flags(argument, reply.citations)
            self.turns.append(Turn(stance=stance, exchange=number, argument=argument, citations=cited, flags=flags))

    def _moderate(self) -> Stance | None:
        """Who opens the second exchange, if there is to be one."""
        panel = self.stage.panel
        ruling = self.stage.asker.answer(
            Moderate(
                panel=panel, member=panel.moderator, evidence=self.evidence, dispute=self.dispute, turns=self.turns
            )
        )
        if isinstance(ruling, Missing):
            self.stage.default("With no ruling from the moderator, a dispute closes after one exchange.", ruling)
            return None
        if ruling.next == "reframe":
            worded = {"proposition": " ".join(ruling.proposition.split()), "framed": True}
            self.dispute = self.dispute.model_copy(update=worded)
        return None if ruling.next == "close" else ruling.speaks_first

    def _argue(self, stance: Stance, closing: bool = False, struck: Sequence[Struck] | None = None) -> Argument:
        side = self.dispute.side(stance)
        member = self.stage.panel.member(side.member)
        reply = self.stage.asker.answer(
            Argue(
                panel=self.stage.panel,
                member=member,
                evidence=self.evidence,
                dispute=self.dispute,
                stance=stance,
                turns=self.turns,
                closing=closing,
                struck=struck,
            )
        )
        if not isinstance(reply, Missing):
            return reply
        self.stage.default(f"{member.name}'s first position stands in for a turn in a dispute.", reply)
        cited = [citation for turn in self.turns if turn.stance == stance for citation in turn.citations]
        if closing:
            self.unheard.add(stance)
        said = side.first_position[:ARGUMENT_LIMIT]
        return Argument(citations=[*cited, *side.citations], argument=said, basis="evidence", exit="stand", point="")

    def _closing(self, stance: Stance, earlier: Sequence[Struck] | None = None) -> Closing:
        reply = self._argue(stance, closing=True, struck=earlier)
        point = " ".join(reply.point.split())[:ARGUMENT_LIMIT]
        flags = self._flags(point, reply.citations)
        if reply.exit == "withdraw":
            return Closing(exit="withdrew", point=point, struck=tuple(earlier or ()), flags=flags)

        offered = list(dict.fromkeys(reply.citations))[:MOST_CITATIONS]
        test: Test = "asserts" if reply.basis == "absence" else "supports" if stance == "affirm" else "undermines"
        faults = dict(zip(offered, self.stage.asker.each(lambda c: self._fault(c, test), offered), strict=True))
        sound = [citation for citation in offered if not faults[citation]]
        counted = independent(sound, self.evidence)
        struck = [Struck(citation=c, reason=faults[c] or "it restates another") for c in offered if c not in counted]
        closing = Closing(exit="stands", point=point, basis=reply.basis, citations=tuple(counted), flags=flags)
        return _after_striking(closing, [*(s for s in earlier or () if s.citation not in offered), *struck])

    def _fault(self, citation: Citation, test: Test) -> str:
        """Why a citation does not count, if it does not."""
        if not exists(citation, self.evidence):
            return "there is no such sentence"
        reply = self.stage.asker.answer(
            Entails(
                panel=self.stage.panel,
                claim=self.dispute.proposition,
                citations=[citation],
                evidence=self.evidence,
                test=test,
            )
        )
        if not isinstance(reply, Missing):
            return "" if reply.holds else reply.reason[:SENTENCE_LIMIT] or "it does not bear on the proposition"
        if reply.declined:
            self.stage.default("Citations in disputes were checked for existence and restatement only.", reply)
        return "" if reply.declined else "it could not be checked"

    def _rebutted(self, closings: Sequence[Closing]) -> dict[Stance, Closing]:
        """ "It gives no evidence" stands on the claims it points at, unless the other side cites that evidence."""
        by_stance = dict(zip(STANCES, closings, strict=True))
        return {stance: self._answered(by_stance[stance], by_stance[opposite(stance)]) for stance in STANCES}

    def _answered(self, closing: Closing, other: Closing) -> Closing:
        offered = [citation for citation in other.citations if citation not in closing.citations]
        if closing.basis != "absence" or other.basis != "evidence" or not offered:
            return closing

        def is_evidenced(claim: Citation) -> bool:
            text, panel = passage(claim, self.evidence), self.stage.panel
            question = Entails(panel=panel, claim=text, citations=offered, evidence=self.evidence, test="supports")
            reply = self.stage.asker.answer(question)
            return not isinstance(reply, Missing) and reply.holds

        evidenced = zip(closing.citations, self.stage.asker.each(is_evidenced, closing.citations), strict=True)
        struck = [Struck(citation=c, reason="the other side cited evidence for it") for c, is_so in evidenced if is_so]
        return _after_striking(closing, [*closing.struck, *struck])

    def _flags(self, text: str, citations: Sequence[Citation]) -> tuple[Flag, ...]:
        real = existing(citations, self.evidence)
        articles = dict.fromkeys((*self.dispute.articles, *(citation.article for citation in real)))
        return self.stage.flags(text, (self.evidence[a] for a in articles), len(set(citations)) - len(real))


def _after_striking(closing: Closing, struck: Sequence[Struck]) -> Closing:
    kept = tuple(c for c in closing.citations if c not in {strike.citation for strike in struck})
    exit_ = "stands" if len(kept) >= CITATIONS_TO_STAND else "no_evidence"
    return closing.model_copy(update={"exit": exit_, "citations": kept, "struck": tuple(struck)})
