"""Round 2: one exchange, a second if the moderator has a question, and then each side stands or withdraws."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.debate.disputes import (
    CITATIONS_TO_STAND,
    STANCES,
    Challenge,
    Closing,
    Contest,
    Dispute,
    SideExit,
    Stance,
    Struck,
    SummingUp,
    Turn,
    independent,
    opposite,
)
from masthead.domain.evidence.flags import Flag
from masthead.prompts.debate.disputes import Argue, Argument, Moderate, SumUp, WeighCitations
from masthead.prompts.question import one_sentence
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage

MOST_CITATIONS = 4  # that a turn or a closing may rest on
ARGUMENT_LIMIT = 3_000  # characters

Objections = Mapping[tuple[Stance, Citation], str]
"""Why each cited passage that does not count does not."""


def challenge(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "challenge")

    def argue_all() -> Challenge:
        disputes = stage.run_store.framing.need().disputes
        hearings = [Hearing(stage, stage.run_store.evidence_for(dispute), dispute) for dispute in disputes]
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
    question: str = ""
    unheard: set[Stance] = field(default_factory=set)  # the sides of which a closing could not be had

    def hold(self) -> Contest:
        self._exchange(1, "affirm")
        if speaker := self._moderate():
            self._exchange(2, speaker)
        closings = self._close()
        return Contest(
            dispute=self.dispute,
            turns=tuple(self.turns),
            question=self.question,
            affirm=closings["affirm"],
            deny=closings["deny"],
            summing_up=self._sum_up(closings),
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
            Moderate(panel=panel, member=panel.moderator, sources=self.evidence, dispute=self.dispute, turns=self.turns)
        )
        if isinstance(ruling, Missing):
            self.stage.default("With no ruling from the moderator, a dispute closes after one exchange.", ruling)
            return None
        self.question = one_sentence(ruling.question)
        return ruling.answers_first if self.question else None

    def _close(self) -> dict[Stance, Closing]:
        """A side that has too few citations left after the check gets one more try."""
        first = dict(zip(STANCES, self.stage.asker.each(lambda s: self._argue(s, closing=True), STANCES), strict=True))
        closings = self._weighed(first, {})
        short = [stance for stance in STANCES if closings[stance].exit == "no_evidence"]
        if not short:
            return closings
        again = self.stage.asker.each(lambda s: self._argue(s, closing=True, struck=closings[s].struck), short)
        retried = self._weighed(first | dict(zip(short, again, strict=True)), closings)
        return closings | {stance: retried[stance] for stance in short}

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
                turns=tuple(self.turns),
                question=self.question,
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

    def _weighed(self, replies: Mapping[Stance, Argument], earlier: Mapping[Stance, Closing]) -> dict[Stance, Closing]:
        objections = self._objections(replies)
        return {
            stance: self._closing(stance, reply, objections, earlier[stance].struck if earlier else ())
            for stance, reply in replies.items()
        }

    def _objections(self, replies: Mapping[Stance, Argument]) -> Objections | None:
        """None when the check gave no usable answer."""
        offered = [(s, cited) for s in STANCES for cited in existing(_offered(replies[s]), self.evidence)]
        if not offered:
            return {}
        bases = {stance: reply.basis for stance, reply in replies.items()}
        reply = self.stage.asker.answer(
            WeighCitations(
                panel=self.stage.panel, sources=self.evidence, dispute=self.dispute, bases=bases, offered=offered
            )
        )
        if isinstance(reply, Missing):
            self.stage.default("Citations in a dispute were checked for existence and restatement only.", reply)
            return {} if reply.declined else None
        failed = {weight.passage: one_sentence(weight.reason) for weight in reply.passages if not weight.counts}
        return {
            cited: failed[number] or "it does not bear on the proposition"
            for number, cited in enumerate(offered, 1)
            if number in failed
        }

    def _closing(
        self, stance: Stance, reply: Argument, objections: Objections | None, earlier: Sequence[Struck]
    ) -> Closing:
        offered = _offered(reply)
        real = existing(offered, self.evidence)
        reasons = {citation: "there is no such sentence" for citation in offered if citation not in real}
        reasons |= {citation: why for (side, citation), why in (objections or {}).items() if side == stance}
        counted = independent((citation for citation in real if citation not in reasons), self.evidence)
        struck = [Struck(citation=c, reason=reasons.get(c, "it restates another")) for c in offered if c not in counted]
        return Closing(
            exit=self._exit(stance, reply, len(counted), checked=objections is not None),
            point=one_sentence(reply.point),
            basis=reply.basis,
            citations=tuple(counted),
            struck=(*(strike for strike in earlier if strike.citation not in offered), *struck),
            flags=self._flags(one_sentence(reply.point), reply.citations),
        )

    def _exit(self, stance: Stance, reply: Argument, citations: int, checked: bool) -> SideExit:
        if reply.exit == "withdraw":
            return "withdrew"
        if citations < CITATIONS_TO_STAND:
            return "absent" if stance in self.unheard else "no_evidence"
        return "stands" if checked else "unchecked"

    def _sum_up(self, closings: Mapping[Stance, Closing]) -> SummingUp | None:
        panel = self.stage.panel
        reply = self.stage.asker.answer(
            SumUp(
                panel=panel,
                member=panel.moderator,
                sources=self.evidence,
                dispute=self.dispute,
                turns=self.turns,
                question=self.question,
                closings=closings,
            )
        )
        if isinstance(reply, Missing):
            self.stage.default("A dispute has no summing-up.", reply)
            return None
        return SummingUp(
            affirm_is_right_that=one_sentence(reply.affirm_is_right_that),
            deny_is_right_that=one_sentence(reply.deny_is_right_that),
            would_be_settled_by=one_sentence(reply.would_be_settled_by),
        )

    def _flags(self, text: str, citations: Sequence[Citation]) -> tuple[Flag, ...]:
        false_citations = len(set(citations)) - len(existing(citations, self.evidence))
        return self.stage.flags(text, self.evidence.values(), false_citations)


def _offered(closing: Argument) -> list[Citation]:
    return [] if closing.exit == "withdraw" else list(dict.fromkeys(closing.citations))[:MOST_CITATIONS]
