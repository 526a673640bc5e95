"""`masthead ask`: another panel, on documents."""

from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from masthead.cli import options

if TYPE_CHECKING:
    from masthead.domain.record.record import Record

SHOWN = 10  # of a ranking's items


def register(app: typer.Typer) -> None:
    app.command()(ask)


def ask(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Word, Excel, PDF, mail, text, HTML, CSV, JSON, or a folder."),
    ] = None,
    panel: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="A shipped panel or a folder: analysis, or deal-review with --each."),
    ] = None,
    question: Annotated[str | None, typer.Option(metavar="TEXT", help="In place of the panel's own question.")] = None,
    view: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own answer, which leads the report.")] = None,
    confidence: Annotated[int | None, typer.Option(min=0, max=100, help="How sure you are of your view.")] = None,
    each: Annotated[bool, typer.Option("--each", help="Rank a table's rows, or a folder's subfolders.")] = False,
    call: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="With --each: the column that has your own yes or no.")
    ] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="With --each: price it, and call no model.")] = False,
    model: options.Model = None,
    fresh: options.Fresh = False,
    out: options.Out = None,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Put a question about some documents to a panel, or rank many items. Asked again, it resumes."""
    from masthead import wiring
    from masthead.adapters.documents.folders import read_documents, read_items
    from masthead.cli import running
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.runs.run import View
    from masthead.steps.ask.ranking import estimate_ranking
    from masthead.steps.ask.start import freeze_question, freeze_ranking
    from masthead.wiring.issue_files import make_folder

    view = " ".join((view or "").split())
    _check_options(view, confidence, each, bool(call or estimate))
    files = _files(files, sample, each, panel)
    workspace = open_workspace(stack, sample)
    members = wiring.panel(workspace.settings, panel or ("deal-review" if each else "analysis"))
    context, models, today = workspace.context, workspace.models(members, model), workspace.present(None).date()
    question = members.question if question is None else question
    if each:
        items = read_items(files, call, notice)
        price = str(estimate_ranking(context, members, models, question, items))
        if estimate:
            say(price)
            return
        notice(price)
        freeze = partial(freeze_ranking, context, members, models, question, items, today, fresh)
    else:
        own = View(text=view, confidence=confidence) if view else None
        documents = read_documents(files, notice)
        freeze = partial(freeze_question, context, members, models, question, documents, own, today, fresh)
    make_folder(out)
    with running.one_at_a_time(workspace):
        record = running.finish(workspace, freeze().id)
        folder = running.write_files(workspace, record.run.id, out)
    if each:
        _summarise_ranking(record)
        running.account(record, folder)
    else:
        running.summarise(record, folder)


def _files(given: list[Path] | None, sample: bool, each: bool, panel: str | None) -> list[Path]:
    from masthead.domain.errors import MastheadError
    from masthead.project import SAMPLE

    if bool(given) == sample:
        raise MastheadError("Give some files or a folder, or else --sample.")
    return given or [SAMPLE / ("pipeline" if each else "deal-review" if panel == "deal-review" else "analysis")]


def _check_options(view: str, confidence: int | None, each: bool, needs_each: bool) -> None:
    from masthead.domain.errors import MastheadError

    if confidence is not None and not view:
        raise MastheadError("--confidence says how sure you are of your own answer. Give that with --view.")
    if each and view:
        raise MastheadError("--view is for one question. With --each, put your own yes or no in a column named Call.")
    if needs_each and not each:
        raise MastheadError("--call and --estimate are for a ranking. Add --each.")


def _summarise_ranking(record: "Record") -> None:
    from masthead.cli.terminal import say

    for place, (group, members) in enumerate(groupby(record.ranking, key=lambda row: row.group)):
        rows = list(members)
        say(f"\n{group.value}" if place else group.value)
        for row in rows[:SHOWN]:
            say(f"  {row.rank}. {row.item.name}")
        if len(rows) > SHOWN:
            say(f"  and {len(rows) - SHOWN:,} more")
