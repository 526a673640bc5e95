"""The last question of a week: the subject line and the preview, from the reviewed issue."""

from dataclasses import dataclass

from masthead.domain.articles.documents import Citation
from masthead.domain.evidence.prose import Paragraph
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.sections import opinion
from masthead.domain.runs.run import Run
from masthead.prompts.question import Form, Question

LONGEST_SUBJECT, LONGEST_PREVIEW = 90, 165  # characters: half as many again as is asked for
MOST_ORIGINS = 6  # the sentences that one line may come from


class Envelope(Form):
    subject: str
    preview: str
    subject_from: list[str]
    preview_from: list[str]


@dataclass(frozen=True, kw_only=True)
class WriteSubject(Question[Envelope]):
    form, template, job = Envelope, "issue/subject.md", "edit"

    run: Run
    draft: Draft
    current: str = ""  # in a revision, the lines that the curator read

    def paragraphs(self, reply: Envelope) -> tuple[Paragraph, ...]:
        return (
            *opinion("subject", reply.subject, citations=self._citations_of(reply.subject_from)),
            *opinion("preview", reply.preview, citations=self._citations_of(reply.preview_from)),
        )

    def _citations_of(self, names: list[str]) -> tuple[Citation, ...]:
        """All of theirs, since any one may hold the figure that the line uses."""
        known = self.draft.sentences
        origins = [known[name] for name in names if name in known][:MOST_ORIGINS]
        return tuple(dict.fromkeys(citation for sentence in origins for citation in sentence.citations))

    def faults(self, reply: Envelope) -> list[str]:
        lines = (("subject", reply.subject, LONGEST_SUBJECT), ("preview", reply.preview, LONGEST_PREVIEW))
        return [f"the {name} is empty or too long" for name, text, most in lines if not 0 < len(text) <= most]
