"""Who should sit on the panel of a newsletter for these readers?"""

from collections.abc import Iterable
from dataclasses import dataclass

from masthead.domain.panel.checks import slug
from masthead.domain.panel.panel import Member, Pillar, Role
from masthead.domain.setup.field import POLICY, Field, name_terms
from masthead.domain.setup.newsletter import Newsletter
from masthead.prompts.question import Form, Question, one_sentence

SCORERS = 5
MOST_PILLARS = 8
MOST_LINES, MOST_TERMS = 6, 30
TAKEN = ("editor", "reviewer", "readme")  # the names of other files in a panel's folder


class Anchors(Form):
    strong_pick: str
    recommend: str
    conditional: str
    not_for_me: str
    objection: str


class Persona(Form):
    name: str
    reads_as: str
    prior: str
    method: list[str]
    evidence_standard: str
    refuses: list[str]
    anchors: Anchors
    lens: list[str]


class Subject(Form):
    name: str
    terms: list[str]


class DraftedPanel(Form):
    question: str
    pillars: list[Subject]
    scorers: list[Persona]
    contrarian: Persona
    policy: list[str]


@dataclass(frozen=True, kw_only=True)
class DraftPanel(Question[DraftedPanel]):
    """Its `panel` is the one whose members are shown as examples."""

    form, template, job, max_tokens = DraftedPanel, "setup/field.md", "edit", 16_000

    newsletter: Newsletter

    def field(self, reply: DraftedPanel) -> Field:
        """Pillars that the curator named stand as they typed them."""
        drafted = {one_sentence(subject.name): _terms(subject.terms) for subject in reply.pillars[:MOST_PILLARS]}
        terms = {name.casefold(): found for name, found in drafted.items()}
        names = self.newsletter.pillars or drafted
        return Field(
            question=one_sentence(reply.question),
            pillars=tuple(Pillar(name=name, terms=terms.get(name.casefold()) or name_terms(name)) for name in names),
            judges=(*(_member(each, "scorer") for each in reply.scorers), _member(reply.contrarian, "contrarian")),
            policy=(*POLICY, *_lines(reply.policy)),
        )

    def faults(self, reply: DraftedPanel) -> list[str]:
        field = self.field(reply)
        ids, subjects = {judge.id for judge in field.judges}, [pillar.name.casefold() for pillar in field.pillars]
        personas = (*reply.scorers, reply.contrarian)
        wrong = {
            f"give exactly {SCORERS} scorers": len(reply.scorers) != SCORERS,
            "give each member a name of its own, and none Editor or Reviewer": len(ids - set(TAKEN)) < len(personas),
            "give the question, and pillars with different names": not (
                field.question and subjects and all(subjects) and len(set(subjects)) == len(subjects)
            ),
            "fill in every part of every member": not all(map(_is_whole, field.judges)),
        }
        return [fault for fault, is_so in wrong.items() if is_so]


def _member(persona: Persona, role: Role) -> Member:
    anchors = {
        "STRONG_PICK at 90": persona.anchors.strong_pick,
        "RECOMMEND at 72": persona.anchors.recommend,
        "CONDITIONAL at 55": persona.anchors.conditional,
        "SKIP, not for me, at 80": persona.anchors.not_for_me,
        "SKIP, objection, at 85": persona.anchors.objection,
    }
    return Member(
        id=slug(persona.name),
        name=_line(persona.name),
        role=role,
        reads_as=_line(persona.reads_as),
        prior=_line(persona.prior),
        method="\n".join(f"{number}. {step}" for number, step in enumerate(_lines(persona.method), 1)),
        evidence_standard=_line(persona.evidence_standard),
        refuses="\n".join(f"- {refusal}" for refusal in _lines(persona.refuses)),
        anchors="\n".join(f"- {act}: {_line(case)}" for act, case in anchors.items()),
        lens=_terms(persona.lens),
    )


def _is_whole(member: Member) -> bool:
    parts = member.name, member.reads_as, member.prior, member.method, member.evidence_standard, member.refuses
    return all(parts) and bool(member.lens)


def _line(text: str) -> str:
    """It must not read as a heading or a fence of the persona's file."""
    return one_sentence(text).lstrip("#`~<=- ")


def _lines(texts: Iterable[str]) -> list[str]:
    return [line for line in map(_line, texts) if line][:MOST_LINES]


def _terms(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(term for term in map(_line, texts) if term))[:MOST_TERMS]
