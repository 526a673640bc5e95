"""The moderator's question before the debate: which stories belong together, and where they differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from masthead.domain.articles.documents import Evidence
from masthead.domain.debate.threads import Role, Strand, Thread
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.runs.pairs import MOST_IN_A_PIECE
from masthead.domain.runs.run import Source
from masthead.prompts.debate.disputes import proposition_faults
from masthead.prompts.question import Form, Lower, Question, one_sentence


class StoryPart(Form):
    article: str
    role: Annotated[Role, Lower]
    says: str


class Group(Form):
    stories: list[StoryPart]
    point: str
    proposition: str


class Grouping(Form):
    threads: list[Group]


@dataclass(frozen=True, kw_only=True)
class FormThreads(Question[Grouping]):
    form, template, job, max_tokens = Grouping, "debate/threads.md", "edit", 12_000
    salvageable = True

    shortlisted: Mapping[str, Source]  # best first
    evidence: Evidence
    verdicts: Mapping[str, Sequence[Verdict]]
    pairs: Sequence[Sequence[str]]
    others: Mapping[str, Source]  # which may be brought in

    def threads(self, reply: Grouping) -> list[Thread]:
        """Without the stories and the propositions that cannot be used."""
        return [
            Thread(
                strands=tuple(
                    Strand(article=story.article, role=story.role, says=one_sentence(story.says))
                    for story in group.stories
                    if self._is_known(story)
                ),
                point=one_sentence(group.point),
                proposition="" if self._proposition_faults(group) else one_sentence(group.proposition),
            )
            for group in reply.threads
        ]

    def faults(self, reply: Grouping) -> list[str]:
        stories = [story for group in reply.threads for story in group.stories]
        named = [story.article for story in stories]
        grouped = [{story.article for story in group.stories} for group in reply.threads]
        faults = [f"there is no story {story.article}" for story in stories if not self._is_known(story)]
        faults += [f"{a} must be in exactly one thread" for a in self.shortlisted if named.count(a) != 1]
        faults += [
            f"the curator paired {' and '.join(pair)}, so they go in one thread"
            for pair in self.pairs
            if not any(group.issuperset(pair) for group in grouped)
        ]
        if any(len(group) > max([MOST_IN_A_PIECE, *map(len, self.pairs)]) for group in grouped):
            faults.append(f"a thread has at most {MOST_IN_A_PIECE} stories")
        return faults + [fault for group in reply.threads for fault in self._proposition_faults(group)]

    def _is_known(self, story: StoryPart) -> bool:
        return story.article in self.shortlisted or story.article in self.others

    def _proposition_faults(self, group: Group) -> list[str]:
        shown = [self.evidence[story.article] for story in group.stories if story.article in self.evidence]
        return proposition_faults(group.proposition, shown) if group.proposition else []
