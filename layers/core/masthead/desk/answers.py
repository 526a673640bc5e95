"""How a posted change is answered. The page's script asks for JSON; a plain form is sent on to a page."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import jsonify, redirect, request
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from masthead.domain.errors import MastheadError


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def go(page: str, notice: str = "") -> Response:
    return jsonify(go=page, notice=notice) if wants_json() else redirect(page, 303)


def stay(parts: Iterable[str], notice: str = "", undo: str = "") -> Response:
    """Each part is HTML that replaces the element with its id. `undo` is what to post to take the change back."""
    return jsonify(parts=list(parts), notice=notice, undo=undo) if wants_json() else redirect("/", 303)


def field(name: str) -> str:
    """What was typed, without the line ends that forms add."""
    return request.form.get(name, "").replace("\r\n", "\n")


@contextmanager
def saved(upload: FileStorage) -> Iterator[Path]:
    """An upload as a file, with as much of its name as is safe: the name gives its kind, and may be its title."""
    name = re.sub(r"[^\w .,'-]", " ", Path(upload.filename or "").name).strip(" .")[-60:] or "Untitled"
    with TemporaryDirectory() as folder:
        upload.save(path := Path(folder, name))
        try:
            yield path
        except MastheadError as error:
            raise MastheadError(str(error).replace(str(path), name)) from error
