"""The review: five audits, whose findings code applies one sentence at a time."""

from typing import Literal, get_args

from masthead.domain.issue.draft import Draft, Sentence, replaced, without
from masthead.domain.values import Value

Audit = Literal["citation", "hedge", "confidence", "scope", "policy"]
AUDITS: tuple[Audit, ...] = get_args(Audit)
FoundBy = Literal["code", "entailment", "reviewer"]


# What readers are told. The Reviewer's own reason is in the record only: it has passed no check.
_GROUNDS: dict[Audit, str] = {
    "citation": "its sources do not support it",
    "hedge": "it left out a condition that its sources state",
    "confidence": "it was surer than its sources",
    "scope": "it did not answer the panel’s question within what the sources cover",
    "policy": "it broke the editorial policy",
}


class Finding(Value):
    audit: Audit
    by: FoundBy
    sentence: str  # its id
    before: str
    after: str | None  # None: removed
    reason: str
    applied: bool = True  # False: a warning about words that the curator wrote or let stand


class Review(Value):
    draft: Draft  # as published
    audits: tuple[Audit, ...]  # in the order run
    findings: tuple[Finding, ...] = ()
    discarded: int = 0  # findings that named no sentence, or changed nothing


def apply(
    draft: Draft, sentence_id: str, replacement: Sentence | None, *, audit: Audit, by: FoundBy, reason: str
) -> tuple[Draft, list[Finding]]:
    """Replace or remove one sentence. Gives the new draft, and a finding for each sentence that changed."""
    target = draft.sentences[sentence_id]

    def finding(old: Sentence, new: Sentence | None, finder: FoundBy, why: str) -> Finding:
        return Finding(
            audit=audit,
            by=finder,
            sentence=old.id,
            before=old.text,
            after=new.text if new else None,
            reason=why,
            applied=not target.untouchable,
        )

    findings = [finding(target, replacement, by, reason)]
    if target.untouchable:
        return draft, findings
    if replacement:
        changed = replaced(draft, replacement.model_copy(update={"id": sentence_id}))
        # The subject and preview were written to sell a thesis that has just been narrowed.
        changed = without_subject(changed) if target in draft.part("thesis") else changed
    else:
        changed = without(draft, sentence_id)
    if draft.thesis and not changed.thesis:
        changed = overturned(changed, f"The thesis was overturned in the {audit} audit: {_GROUNDS[audit]}.")
    now = changed.sentences
    findings += [
        finding(old, now.get(old.id), "code", "It leaned on a sentence that was changed.")
        for old in draft.sentences.values()
        if old is not target and now.get(old.id) != old
    ]
    return changed, findings


def overturned(draft: Draft, reason: str) -> Draft:
    """No conclusion: the thesis goes, with all that was written around it, and the picks stay."""
    bare = without_subject(draft).edited(lambda p: () if p.part in ("thesis", "opening", "objection") else p.sentences)
    return bare.model_copy(update={"no_conclusion": reason})


def without_subject(draft: Draft) -> Draft:
    """The issue then gets a plain subject line, unless the curator wrote it."""
    return draft.edited(
        lambda p: [s for s in p.sentences if p.part not in ("subject", "preview") or s.author == "curator"]
    )
