"""What the asker should find out next."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.articles.documents import Evidence
from masthead.domain.ask.answers import MemberAnswer
from masthead.domain.debate.disputes import Contest
from masthead.domain.evidence.prose import Paragraph
from masthead.domain.issue.draft import Section
from masthead.domain.issue.sections import opinion
from masthead.domain.runs.run import Run
from masthead.prompts.prose import Line
from masthead.prompts.question import Form, Question, one_sentence

MOST_STEPS = 4


class NextStep(Form):
    doubt: Line
    find_out: str
    from_whom: str


class NextSteps(Form):
    steps: list[NextStep]


@dataclass(frozen=True, kw_only=True)
class ProposeNextSteps(Question[NextSteps]):
    form, template, job = NextSteps, "ask/next_steps.md", "edit"
    salvageable = True

    run: Run
    evidence: Evidence
    positions: Sequence[MemberAnswer]
    contests: Sequence[Contest]
    conclusion: str

    def sections(self, reply: NextSteps) -> list[Section]:
        """One for each step that has all three parts."""
        sections = []
        for step in reply.steps[:MOST_STEPS]:
            doubt = step.doubt.sentence(self.evidence)
            if doubt and step.find_out and step.from_whom:
                paragraphs = (
                    *opinion("find_out", one_sentence(step.find_out)),
                    *opinion("from_whom", one_sentence(step.from_whom)),
                    Paragraph(part="doubt", sentences=(doubt,)),
                )
                sections.append(Section(kind="next_step", articles=tuple(self.evidence), paragraphs=paragraphs))
        return sections

    def faults(self, reply: NextSteps) -> list[str]:
        if len(self.sections(reply)) < min(len(reply.steps), MOST_STEPS):
            return ["each step needs a doubt, what to find out, and from whom"]
        return []
