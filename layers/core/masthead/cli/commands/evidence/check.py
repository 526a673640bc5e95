"""`masthead check`: a receipt for every sentence of a draft."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from masthead.cli import options
from masthead.cli.terminal import notice, progress_bars, say, say_json

if TYPE_CHECKING:
    from masthead.domain.articles.documents import Evidence
    from masthead.steps.evidence.check import Checked


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    draft: Annotated[Path, typer.Argument(metavar="DRAFT", help="A Markdown file.")],
    source: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A file to check against, in place of the latest run's sources. Repeatable."),
    ] = None,
    model: options.Model = None,
    as_json: options.Json = False,
    stack: options.Stack = None,
    sample: options.Sample = False,
) -> None:
    """Find each sentence's evidence, and exit with 1 if one is unsupported."""
    from dataclasses import replace

    from masthead import wiring
    from masthead.adapters.documents.files import read_document, read_text
    from masthead.cli.workspace import open_workspace
    from masthead.steps.evidence.check import DRAFT_LIMIT, checker, latest_record

    markdown = read_text(draft, DRAFT_LIMIT)
    files = {str(path): read_document(path) for path in source or ()}
    workspace = open_workspace(stack, sample)
    record = None if files else latest_record(workspace.context)
    panel = record.run.panel if record else wiring.panel(workspace.settings)
    models = workspace.models(panel, model)
    if record:
        notice(f"Checking against the sources of {record.run.id}.")
    if models.choose("check").provisional:
        notice("No language model takes part: these are the checks in code alone, which miss a wrong inference.")
    with progress_bars() as progress:
        checking = checker(replace(workspace.context, progress=progress), panel, models)
        results = checking.against_run(markdown, record) if record else checking.against_sources(markdown, files)

    evidence = record.evidence if record else files
    if as_json:
        say_json(
            {"model": models.choose("check").name, "sentences": [_as_data(checked, evidence) for checked in results]}
        )
    else:
        _show(results, evidence)
    if not all(checked.supported for checked in results):
        raise typer.Exit(1)


def _as_data(checked: "Checked", evidence: "Evidence") -> dict[str, object]:
    return {
        "text": checked.text,
        "kind": checked.kind,
        "supported": checked.supported,
        "status": checked.status,
        "code": checked.code,
        "reason": checked.reason,
        "evidence": [
            {"article": c.article, "sentence": c.sentence, "text": evidence[c.article].sentence(c.sentence)}
            for c in checked.citations
        ],
    }


def _show(results: Sequence["Checked"], evidence: "Evidence") -> None:
    from masthead.domain.values import counted

    for checked in results:
        say(f"{_label(checked):<12} {checked.text}")
        say(f"{'':<12} ({checked.reason})")
        for citation in checked.citations:
            document = evidence[citation.article]
            say(f"{'':<12} > {document.sentence(citation.sentence)} [{document.title}, sentence {citation.sentence}]")
        say()
    statuses = Counter(checked.status for checked in results)
    tally = f"{counted(len(results), 'sentence')} checked, {statuses['unsupported'] or 'none'} unsupported."
    if undecided := statuses["cannot_tell"] + statuses["unchecked"]:
        tally += f" {undecided} could not be decided."
    say(tally)


def _label(checked: "Checked") -> str:
    if not checked.supported:
        return checked.status.replace("_", " ").upper()
    return "opinion" if checked.kind == "opinion" else "supported"
