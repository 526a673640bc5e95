"""Answers for the loopback servers: a `sensible` model and one that talks `nonsense` in valid JSON."""

import re
from collections import Counter

from tests.support.llm.wire_prompt import WirePrompt

INVENTED = ("73.9%", "$918 million", "4,817")  # the figures that `nonsense` makes up

_REMARKS = (
    "The piece is specific about what was tried and what it cost.",
    "A team could act on it next week with the people it has.",
    "It is thinner on what happens once the pilot is over.",
    "The author has something to sell, and it shows in places.",
    "I would want to hear from a buyer before I relied on it.",
    "The dull part in the middle is the part worth keeping.",
    "It names the condition under which the advice fails.",
    "Most readers will know the problem from their own work.",
    "The evidence is narrow, but it is at least first hand.",
    "Nothing in it depends on having a large budget.",
    "It treats the hand-off between teams as the real work.",
    "The conclusion goes a little beyond what is shown.",
)
_PROPOSITION = "The evidence in this story is enough for a team to act on."
_NAMING = {"article", "articles", "stories", "first", "second", "sentence", "was", "member", "affirms", "denies"}
_SECTION = re.compile(r'^- `(\w+)`, ".*?": (\d+), of (\d+) to', re.MULTILINE)
_THEMES = ("Agents at work", "Pricing", "Data quality", "Buying", "Channels", "Team design", "Forecasts", "Tooling")


def sensible(body):
    """A valid and plausible answer to any of Masthead's questions. Verdicts vary, so that disputes happen."""
    prompt = WirePrompt(body)
    return _ANSWERS[prompt.schema["title"]](prompt)


def nonsense(body):
    """Fits the schema, and mixes real ids with unknown ones, sentence numbers out of range and invented figures."""
    prompt = WirePrompt(body)
    chance = prompt.chance
    ids = [*prompt.sources, *prompt.values("story"), *prompt.values("sentence"), *prompt.values("view", "member")]

    def leaf(name, kind):
        if kind == "boolean":
            return chance.random() < 0.7
        if kind != "string":
            return {"relevance": 8, "confidence": 95}.get(name) or chance.choice((-3, 0, 1, 2, 3, 9_999))
        if name == "section":
            return chance.choice(("deep_dive", "reading_stack", "no_such_section"))
        if name == "paragraph":
            return chance.choice(prompt.values("passage", "number") or ["0.0"])
        if name in _NAMING:
            return chance.choice(ids) if ids and chance.random() < 0.7 else "no-such-id"
        claim = f'Revenue rose by {chance.choice(INVENTED)}, and "nobody ever said this to anyone", the study found.'
        return " ".join([claim] * (9 if name == "assessment" else 1))

    return _filled(prompt.schema, prompt, leaf)


def _filled(schema, prompt, leaf, name=""):
    if "$ref" in schema:
        return _filled(prompt.schema["$defs"][schema["$ref"].rpartition("/")[2]], prompt, leaf, name)
    if "enum" in schema:
        return prompt.chance.choice(schema["enum"])
    if schema["type"] == "object":
        return {key: _filled(value, prompt, leaf, key) for key, value in schema["properties"].items()}
    if schema["type"] == "array":
        return [_filled(schema["items"], prompt, leaf, name) for _ in range(prompt.chance.randint(1, 4))]
    return leaf(name, schema["type"])


def _remarks(prompt, count=1):
    return " ".join(prompt.chance.sample(_REMARKS, count))


def _description(prompt):
    return {
        "relevance": prompt.chance.randint(6, 9),
        "first_party": prompt.chance.random() < 0.4,
        "sells": "",
        "pillar": prompt.chance.choice(prompt.schema["properties"]["pillar"]["enum"]),
        "article_type": prompt.chance.choice(("news", "analysis", "how_to", "case_study")),
        "urgency": prompt.chance.choice(("timely", "evergreen")),
        "credibility": prompt.chance.choice(("high", "medium")),
        "summary": _remarks(prompt, 2),
    }


def _judgment(prompt):
    """About 250 tokens."""
    chance = prompt.chance
    act, skip_kind = chance.choices(
        (
            ("STRONG_PICK", "none"),
            ("RECOMMEND", "none"),
            ("CONDITIONAL", "none"),
            ("SKIP", "not_for_me"),
            ("SKIP", "objection"),
        ),
        weights=(2, 3, 2, 2, 1),
    )[0]
    return {
        "from_article": [citation["sentence"] for source in prompt.sources for citation in prompt.cite(source, 3)],
        "from_experience": _remarks(prompt),
        "assessment": _remarks(prompt, 12),
        "act": act,
        "skip_kind": skip_kind,
        "confidence": chance.randint(60, 95),
        "angle": _remarks(prompt, 2),
        "tensions": [],
        "case_against": "",
    }


def _overview(prompt):
    stories = prompt.values("story")
    themes = [{"name": name, "articles": stories[n :: len(_THEMES)]} for n, name in enumerate(_THEMES[: len(stories)])]
    pairs = [{"first": stories[0], "second": stories[-1], "about": "whether it works outside a pilot"}]
    return {"themes": themes, "gaps": ["nothing on renewals"], "contradictions": pairs * (len(stories) > 1)}


def _takes(prompt):
    chance = prompt.chance
    return {
        "takes": [
            {
                "article": story,
                "line": _remarks(prompt),
                "position": chance.choices(("in", "out", "no_view"), weights=(6, 1, 3))[0],
                "confidence": chance.randint(60, 95),
            }
            for story in prompt.values("story")
        ],
        "opinions": [
            {
                "proposition": int(number),
                "reason": _remarks(prompt, 3),
                "belief": chance.choice(("yes", "no")),
                "confidence": chance.randint(60, 95),
            }
            for number in prompt.values("proposition", "number")
        ],
    }


def _grouping(prompt):
    """The curator's pairs, three more threads of two with a proposition each, and the rest alone."""
    groups = [pair.split(", ") for pair in re.findall(r"^The curator paired these: (.*)\.$", prompt.task, re.MULTILINE)]
    free = [story for story in prompt.values("story") if not any(story in group for group in groups)]
    joined = 6 if len(free) >= 12 else 0
    groups += [free[n : n + 2] for n in range(0, joined, 2)] + [[story] for story in free[joined:]]
    return {
        "threads": [
            {
                "stories": [{"article": story, "role": "claims", "says": _remarks(prompt)} for story in group],
                "point": _remarks(prompt, 2),
                "proposition": _REMARKS[place] if place < 4 else "",
            }
            for place, group in enumerate(groups)
        ]
    }


def _argument(prompt):
    return {
        "citations": prompt.cite(prompt.in_question()[0], 3),
        "argument": _remarks(prompt, 8),
        "basis": "evidence",
        "exit": "stand" if prompt.chance.random() < 0.75 else "withdraw",
        "point": _remarks(prompt),
    }


def _thesis(prompt):
    return {
        "citations": [citation for source in list(prompt.sources)[:6] for citation in prompt.cite(source, 1)],
        "thesis": "Teams should fix their hand-offs before they buy another tool, because the dull work is what pays.",
        "opening": [{"sentences": _opinions(prompt, 4)}, {"sentences": _opinions(prompt, 4)}],
        "strongest_objection": 1,
    }


def _reaction(prompt):
    return {
        "point": _remarks(prompt, 2),
        "wrong_if": "Teams that skipped the dull work do just as well next year.",
        "stance": prompt.chance.choice(("endorse", "push_back")),
    }


def _plan(prompt):
    """Fills the sections in turn from the threads, within the caps that the prompt states."""
    places = [(key, int(words)) for key, most, words in _SECTION.findall(prompt.text) for _ in range(int(most))]
    threads = [t for t in re.findall(r"<thread>(.*?)</thread>", prompt.task, re.DOTALL) if "<story" in t]
    threads.sort(key=lambda thread: "marked it up" not in thread)
    kept, seen = [], Counter()
    for thread in threads:
        capped = [re.search(pattern, thread)[1] for pattern in (r"Theme: (.*)", r"\(([^(]*?)(?:, [\d-]+)?\)\n")]
        if "marked it up" in thread or all(seen[name] < 2 for name in capped):
            kept.append(re.findall(r'<story id="([^"]+)"', thread))
            seen.update(capped)
    return {
        "pieces": [
            {"section": key, "stories": stories, "angle": _remarks(prompt, 2), "words": words}
            for (key, words), stories in zip(places, kept, strict=False)
        ],
        "left_out": [],
        "notes": [{"article": s, "followed": True, "reason": "The note was right."} for s in prompt.values("story")],
    }


def _opinions(prompt, count):
    return [{"kind": "opinion", "citations": [], "text": text} for text in prompt.chance.sample(_REMARKS, count)]


def _piece(prompt):
    """A deep dive of about 300 words, or a link of about 60."""
    is_deep = "It is a deep dive." in prompt.task
    cited = [
        c
        for source in prompt.sources
        for c in prompt.cite(source, max(1, (8 if is_deep else 2) // len(prompt.sources)))
    ]
    facts = [{"kind": "fact", "citations": [citation], "text": prompt.cited(citation)} for citation in cited]
    return {
        "reading": [_remarks(prompt, 3) for _ in prompt.sources],
        "opening": [{"sentences": _opinions(prompt, 4)} for _ in range(2)] if "`opening`" in prompt.task else [],
        "paragraphs": [{"sentences": [*facts[n : n + 2], *_opinions(prompt, 2)]} for n in range(0, len(facts), 2)],
        "other_side": _opinions(prompt, 2) if "`other_side`" in prompt.task else [],
        "what_to_do": _opinions(prompt, 2) if is_deep else [],
        "headline": _remarks(prompt).rstrip("."),
    }


def _changes(prompt):
    """Cuts the last sentence of every third paragraph."""
    paragraphs = re.findall(r'<passage number="([\d.]+)" part="body">(.*?)</passage>', prompt.task)
    return {
        "notes": prompt.chance.sample(_REMARKS, 12),
        "changes": [
            {
                "paragraph": number,
                "becomes": [
                    {"sentences": [{"was": [id_], "text": ""} for id_ in re.findall(r"\[(s\d+)\]", text)[:-1]]}
                ],
            }
            for number, text in paragraphs[::3]
        ],
    }


def _fact_check(prompt):
    numbers = prompt.values("sentence", "n")
    return {"sentences": [{"n": int(n), "fault": "", "ruling": "supported", "cite": []} for n in numbers]}


def _own_answer(prompt):
    cited = [citation for source in prompt.sources for citation in prompt.cite(source, 2)][:4]
    return {
        "claims": [{"kind": "fact", "citations": [citation], "text": prompt.cited(citation)} for citation in cited],
        "from_experience": _remarks(prompt),
        "answer": _remarks(prompt, 2),
        "confidence": prompt.chance.randint(60, 95),
        "on_view": prompt.chance.choice(("agree", "disagree")),
    }


def _next_steps(prompt):
    doubt = {"kind": "opinion", "citations": [], "text": _remarks(prompt)}
    return {"steps": [{"doubt": doubt, "find_out": _remarks(prompt), "from_whom": "Whoever signs."}] * 3}


def _item_judgment(prompt):
    return {
        "citations": prompt.cite(next(iter(prompt.sources)), 2),
        "reason": _remarks(prompt, 2),
        "answer": prompt.chance.choice(("strong_yes", "yes", "maybe", "no")),
        "confidence": prompt.chance.randint(50, 95),
        "next_step": _remarks(prompt),
    }


def _conflicts(prompt):
    members = prompt.values("view", "member")
    pairs = zip(members[::2], members[1::2], strict=False)
    return {"conflicts": [{"affirms": one, "denies": other, "proposition": _PROPOSITION} for one, other in pairs]}


_ANSWERS = {
    "Description": _description,
    "Judgment": _judgment,
    "Overview": _overview,
    "Takes": _takes,
    "Grouping": _grouping,
    "Argument": _argument,
    "Ruling": lambda prompt: {
        "question": prompt.chance.choice(("", "What is each of you counting?")),
        "answers_first": "deny",
    },
    "Weights": lambda prompt: {
        "passages": [{"passage": int(n), "reason": "", "counts": True} for n in prompt.values("passage", "number")]
    },
    "LastWord": lambda prompt: {name: _remarks(prompt, 2) for name in prompt.schema["properties"]},
    "FactCheck": _fact_check,
    "Thesis": _thesis,
    "Reaction": _reaction,
    "IssuePlan": _plan,
    "BestFew": lambda prompt: {
        "picks": [{"article": s, "reason": _remarks(prompt)} for s in prompt.values("story")[:8]]
    },
    "OwnAnswer": _own_answer,
    "Conflicts": _conflicts,
    "NextSteps": _next_steps,
    "ItemJudgment": _item_judgment,
    "Piece": _piece,
    "Changes": _changes,
    "Amendments": lambda prompt: {"notes": [], "findings": []},
    "Envelope": lambda prompt: {
        "subject": "Fix the hand-off first",
        "preview": "The dull work is what pays.",
        "subject_from": [],
        "preview_from": [],
    },
}
