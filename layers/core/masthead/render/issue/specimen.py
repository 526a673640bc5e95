"""Two made-up issues that between them take every branch of a template, for trying one before a run."""

from masthead.render.issue.view import Credit, Issue, Link, Paragraph, Piece, Section, Span, Words

_LINK = Link("A publisher", "https://example.com/story")
_SAID = Span((Words("s1", "A fact."),), sources=(_LINK, Link("A document")))
_QUOTED = Span((Words("s2", "A quotation."),), quoted=True, after_gap=True, sources=(_LINK,))
_PARAGRAPHS = (Paragraph("happened", (_SAID, _QUOTED), "What happened", True), Paragraph("body", (_QUOTED,)))
_CREDITS = (Credit("A story", _LINK.url, "A publisher"), Credit("Another", _LINK.url, "A rival", "against"))
_STORY = Piece("A story", _LINK.url, "A publisher", _PARAGRAPHS)
_THREAD = Piece(
    "A headline", _LINK.url, "A publisher", _PARAGRAPHS, Paragraph("headline", (_SAID,)), _CREDITS, "unresolved"
)
_DISPUTE = Piece(
    "A proposition.",
    paragraphs=(Paragraph("affirm", (_SAID, _QUOTED), "For"), Paragraph("deny", (_SAID,), "Against", True)),
    proposition=Paragraph("proposition", (_SAID,)),
    stories=_CREDITS,
    outcome="Unresolved",
    account="Both sides stood.",
)
_SECTIONS = (
    Section("deep_dive", "Deep dives", (_THREAD, _STORY, _STORY)),
    Section("column", "A column", (_STORY,)),
    Section("reading_stack", "The reading stack", (_STORY,)),
    Section("split", "Where the panel split", (_DISPUTE,)),
)

SPECIMENS = (
    Issue(
        "A newsletter",
        "1 January 2027",
        "A subject",
        preview="A preview.",
        thesis=(Paragraph("thesis", (_SAID,)), Paragraph("objection", (_SAID,), "The strongest objection")),
        headline="A thesis.",
        sections=_SECTIONS,
        notes=("A note.",),
    ),
    # The thinnest week: no thesis, and one story whose text the review removed.
    Issue(
        "A newsletter",
        "1 January 2027",
        "A subject",
        intro="An introduction.",
        no_conclusion="A reason.",
        sections=(Section("deep_dive", "Deep dives", (Piece("A story"),)),),
    ),
)
