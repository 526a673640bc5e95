"""The review: five audits, whose findings code applies one sentence at a time."""

from dataclasses import dataclass
from typing import Literal, assert_never, get_args

from masthead.domain.evidence.prose import Sentence
from masthead.domain.issue.draft import Draft, Section, pruned, replaced, without
from masthead.domain.values import Value

Audit = Literal["citation", "hedge", "confidence", "scope", "policy"]
AUDITS: tuple[Audit, ...] = get_args(Audit)
FoundBy = Literal["code", "entailment", "reviewer"]


class Finding(Value):
    audit: Audit
    by: FoundBy
    sentence: str  # its id
    before: str
    after: str | None  # None: removed
    reason: str
    applied: bool = True  # False: a warning, about the curator's words or about a sentence that could not be checked


class Review(Value):
    draft: Draft  # as published
    audits: tuple[Audit, ...]  # in the order run
    findings: tuple[Finding, ...] = ()
    discarded: int = 0  # findings that named no sentence, or changed nothing


@dataclass(frozen=True)
class Correction:
    """What is to become of one sentence."""

    sentence: str  # its id
    replacement: Sentence | None  # None: it is removed
    by: FoundBy
    reason: str
    reread: bool = False  # a model chose to remove it, and saw to what is left


def warning(sentence: Sentence, audit: Audit, by: FoundBy, reason: str) -> Finding:
    """The sentence stays, and the curator is told."""
    return Finding(
        audit=audit, by=by, sentence=sentence.id, before=sentence.text, after=None, reason=reason, applied=False
    )


def apply(draft: Draft, correction: Correction, audit: Audit) -> tuple[Draft, list[Finding]]:
    """Gives the new draft, and a finding for each sentence that changed."""
    target, replacement = draft.sentences[correction.sentence], correction.replacement

    def finding(old: Sentence, new: Sentence | None, by: FoundBy, reason: str) -> Finding:
        return Finding(
            audit=audit,
            by=by,
            sentence=old.id,
            before=old.text,
            after=new.text if new else None,
            reason=reason,
            applied=not target.untouchable,
        )

    findings = [finding(target, replacement, correction.by, correction.reason)]
    if target.untouchable:
        return draft, findings
    if replacement:
        changed = replaced(draft, replacement.with_id(target.id))
    else:
        changed = without(draft, target.id) if correction.reread else pruned(draft, target.id)
    if draft.thesis and not changed.thesis:
        changed = overturned(changed, f"A thesis was drafted and then withdrawn, because {_grounds(audit)}.")
    now = changed.sentences
    findings += [
        finding(old, now.get(old.id), "code", "It leaned on a sentence that was changed.")
        for old in draft.sentences.values()
        if old is not target and now.get(old.id) != old
    ]
    return changed, findings


def _grounds(audit: Audit) -> str:
    """What readers are told. The Reviewer's own reason is in the record only: it has passed no check."""
    match audit:
        case "citation":
            return "its sources do not support it"
        case "hedge":
            return "it left out a condition that its sources state"
        case "confidence":
            return "it was surer than its sources"
        case "scope":
            return "it missed the question or went beyond its sources"
        case "policy":
            return "it broke the editorial policy"
    assert_never(audit)


def overturned(draft: Draft, reason: str) -> Draft:
    """No conclusion: the thesis goes, with all that was written around it."""
    return Draft(sections=tuple(map(_without_thesis, without_subject(draft).sections)), no_conclusion=reason)


def _without_thesis(section: Section) -> Section:
    """The lead loses its answer to the objection too, unless the curator has read it."""
    if section.kind == "thesis":
        return section.with_paragraphs(())
    if section.is_story and not any(sentence.untouchable for sentence in section.part("objection")):
        return section.with_paragraphs(paragraph for paragraph in section.paragraphs if paragraph.part != "objection")
    return section


def without_subject(draft: Draft) -> Draft:
    """The review then writes the subject and preview again, unless they are the curator's."""
    return draft.edited(
        lambda p: [s for s in p.sentences if p.part not in ("subject", "preview") or s.author == "curator"]
    )
