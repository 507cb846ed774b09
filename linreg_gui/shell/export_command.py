"""`linreg export`: reads the experiment, makes every file, and only then fills the folder."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..experiment.atomic import write_atomically
from ..experiment.changes import declaration_of
from ..experiment.document import Document
from ..experiment.document_file import FIRST_VIEW, load_document, save_document
from ..experiment.imported import RUNNING_EXAMPLE, imported, points_from, start_named
from ..experiment.refusal import Refusal
from ..tabs.catalogue import TABS, edited, settings_of, view_ids, views_of
from .arguments import READ_OPTIONS, SINGLE_FILES, chosen_columns
from .export.script import python_script
from .system_check import why_qt_cannot_draw

CHUNK_BYTES = 2**20


def export(arguments: Namespace) -> str:
    formats = dict.fromkeys(arguments.format or ["png"])
    folder: Path = arguments.out
    if not (nearest := next(p for p in (folder, *folder.parents) if p.exists())).is_dir():
        raise Refusal(f"--out: “{nearest}” is a file, not a folder.")
    if arguments.sweep is not None and "gif" not in formats:
        raise Refusal("--sweep makes a GIF: add --format gif.")
    views = list(dict.fromkeys(each for name in arguments.view or () for each in _views(name)))
    document, view_id, notes = _opened(arguments)
    changes = dict(map(_change, arguments.set or ()))
    document = document.model_copy(update={"experiment": edited(document.experiment, changes)})

    with TemporaryDirectory(prefix="linreg-") as scratch:
        drafts = Path(scratch)
        if "py" in formats:
            script = python_script(document.experiment)
            write_atomically(drafts / SINGLE_FILES["py"], script.encode())
        if "linreg" in formats:
            save_document(drafts / SINGLE_FILES["linreg"], document, views[0] if views else view_id)
        if drawn := [name for name in formats if name not in ("py", "linreg")]:
            _prepare_qt()
            from .export.batch import drawn_files

            for name, data in drawn_files(document, views, drawn, arguments):
                write_atomically(drafts / name, data)
        written = list(_published(drafts, folder))
    return "\n".join([*map(str, written), *(f"Note: {note}" for note in notes)])


def _views(name: str) -> tuple[str, ...]:
    if name in TABS:
        return views_of(name)
    if name not in view_ids():
        tab = name.partition(".")[0]
        known = views_of(tab) if tab in TABS else TABS
        raise Refusal(f"There is no view called “{name}”. Choose from {', '.join(known)}.")
    return (name,)


def _opened(arguments: Namespace) -> tuple[Document, str, tuple[str, ...]]:
    """The document, the view that it opens on, and what was left out of a table."""
    file = arguments.file
    if file is not None and file.suffix.lower() != ".linreg":
        selection = chosen_columns(arguments)
        experiment = imported(points_from(selection, file.name))
        return Document(experiment=experiment), FIRST_VIEW, selection.notes
    for name in ("x", "t", *READ_OPTIONS):
        if getattr(arguments, name) is not None:
            raise Refusal(f"--{name.replace('_', '-')} needs FILE to be a table.")
    if file is None:
        return Document(experiment=start_named(RUNNING_EXAMPLE)), FIRST_VIEW, ()
    return *load_document(file, settings_of), ()


def _change(assignment: str) -> tuple[str, Any]:
    path, equals, text = assignment.partition("=")
    if not equals:
        raise Refusal(f"--set takes PATH=VALUE, such as basis.size=9, not “{assignment}”.")
    declared, name = declaration_of(path := path.strip(), settings_of)
    try:
        value = json.loads(text)
    except ValueError, RecursionError:
        return path, text
    wants_text = declared.model_fields[name].annotation is str  # 0.5 is a formula too
    return path, text if wants_text and not isinstance(value, str) else value


def _prepare_qt() -> None:
    if problem := why_qt_cannot_draw():
        raise Refusal(problem)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # a desktop's theme would look for its display


def _published(drafts: Path, folder: Path) -> Iterator[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder “{folder}” cannot be made: {error.strerror}.") from None
    for draft in sorted(drafts.iterdir()):
        with draft.open("rb") as file:
            write_atomically(folder / draft.name, iter(partial(file.read, CHUNK_BYTES), b""))
        yield folder / draft.name
