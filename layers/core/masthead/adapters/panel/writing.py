"""Writing the files of a panel's folder, in the form that the curator edits and `files` reads."""

from collections.abc import Iterable
from pathlib import Path

import tomlkit

from masthead.adapters.panel.files import GUIDE, VOICE, VOICE_SAMPLES, voice_samples
from masthead.domain.panel.checks import SETTINGS
from masthead.domain.panel.panel import Member
from masthead.domain.setup.field import Field
from masthead.domain.setup.newsletter import Newsletter
from masthead.domain.voice.past_issues import Voice

_SETTINGS = """\
# Every setting is described in docs/panels.md. Each .md file in this folder is one persona.

{about}
# Your subjects. With no key, an article is chosen only if it has several of a pillar's terms.
{pillars}
# Your own Markdown, printed in every issue, and the parts that you want.
[issue]
intro = ""
sponsor = ""
footer = ""
thesis = true
split = true  # "Where the panel split"

# The sections, in order. Rename, add or delete any. `about = "..."` says what belongs in one.
[[sections]]
title = "Deep dives"
style = "deep_dive"
most = 3

[[sections]]
title = "Contrarian corner"
style = "column"
most = 1
member = "{contrarian}"

[[sections]]
title = "The reading stack"
style = "links"
most = 5
"""


def write_voice(folder: Path, voice: Voice) -> list[Path]:
    """Samples that are there already stay, and examples take the places that are left."""
    (folder / VOICE).mkdir(exist_ok=True)
    room = max(0, VOICE_SAMPLES - len(voice_samples(folder)))
    examples = {folder / VOICE / f"example-{number}.md": text for number, text in enumerate(voice.examples, 1)}
    new = [(path, text) for path, text in examples.items() if not path.exists()][:room]
    files = dict([(folder / VOICE / GUIDE, voice.guide), *new])
    for path, text in files.items():
        path.write_text(f"{text}\n", encoding="utf-8")
    return list(files)


def write_persona(folder: Path, member: Member) -> None:
    sections = {
        "Prior": member.prior,
        "Method": member.method,
        "Evidence standard": member.evidence_standard,
        "Refuses": member.refuses,
        "Calibration anchors": member.anchors,
        "Lens": ", ".join(member.lens),
    }
    head = f"# {member.name}\n\nRole: {member.role}\nReads as: {member.reads_as}\n"
    body = "".join(f"\n## {heading}\n\n{text}\n" for heading, text in sections.items() if text)
    (folder / f"{member.id}.md").write_text(head + body, encoding="utf-8")


def write_panel(folder: Path, newsletter: Newsletter, field: Field, staff: Iterable[Member]) -> None:
    """`staff` are the members who give no verdicts, and so serve in any field."""
    folder.mkdir(parents=True)
    for member in (*field.judges, *staff):
        write_persona(folder, member)
    about = {"name": newsletter.name, "audience": newsletter.audience, "question": field.question}
    pillars = [{"name": pillar.name, "terms": list(pillar.terms)} for pillar in field.pillars]
    settings = _SETTINGS.format(
        about=tomlkit.dumps(about | {"policy": tomlkit.item(list(field.policy)).multiline(True)}),
        pillars=tomlkit.dumps({"pillars": pillars}),
        contrarian=next(judge.id for judge in field.judges if judge.role == "contrarian"),
    )
    (folder / SETTINGS).write_text(settings, encoding="utf-8")
