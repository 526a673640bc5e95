"""How does this curator write?"""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.voice.past_issues import EXAMPLES, Voice
from masthead.prompts.question import Form, Question, one_sentence

MOST_RULES = 9  # of the longest, they still fit a voice file


class Guide(Form):
    rules: list[str]
    examples: list[int]


@dataclass(frozen=True, kw_only=True)
class DescribeVoice(Question[Guide]):
    form, template, job = Guide, "voice/guide.md", "edit"

    passages: Sequence[str]
    headlines: Sequence[str]

    def voice(self, reply: Guide) -> Voice:
        """The examples are copied by their numbers, so they are the curator's words and no model's."""
        chosen = [self.passages[n - 1] for n in dict.fromkeys(reply.examples) if 1 <= n <= len(self.passages)]
        guide = "\n".join(f"- {one_sentence(rule)}" for rule in reply.rules[:MOST_RULES] if rule)
        return Voice(guide, tuple((chosen or self.passages)[:EXAMPLES]))

    def faults(self, reply: Guide) -> list[str]:
        return [] if any(reply.rules) else ["give at least one rule"]
