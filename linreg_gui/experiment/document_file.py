"""Reads and writes `.linreg` files. docs/files.md describes the format."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .atomic import write_atomically
from .changes import Declarations
from .document import Document
from .document_text import text_of, tree_in
from .document_tree import Builder, plain
from .faults import within
from .points import Points
from .refusal import Refusal
from .stored_table import Heading

FORMAT, VERSION = "linreg", 1
FIRST_VIEW = "data.fit"
DEEPEST = 32


def save_document(path: str | Path, document: Document, view_id: str) -> None:
    tables: dict[Points, str] = {}
    tree = tree_of(document, view_id, lambda p: tables.setdefault(p, f"table-{len(tables) + 1}"))
    write_atomically(path, text_of(tree, tables))


def load_document(path: str | Path, views: Declarations) -> tuple[Document, str]:
    """The document and the view that it opens on. Any fault gives a one-line `Refusal`."""
    path = Path(path)
    try:
        with within():
            return document_of(tree_in(path), views)
    except Refusal as refusal:
        name = " ".join(path.name.split())
        raise Refusal(f"“{name}” cannot be opened: {str(refusal).rstrip('.')}.") from None


def tree_of(document: Document, view_id: str, name_of: Callable[[Points], str]) -> dict[str, Any]:
    """Everything but the tables."""
    return {"format": FORMAT, "version": VERSION, "view": view_id, **plain(document, name_of)}


def document_of(tree: Any, views: Declarations) -> tuple[Document, str]:
    if not isinstance(tree, dict) or tree.pop("format", FORMAT) != FORMAT:
        raise Refusal("it is not a .linreg document")
    _check_version(tree.pop("version", None))
    with within("tables"):
        tables = {
            name: _table(name, held) for name, held in _object(tree.pop("tables", {})).items()
        }
    for field, value in tree.items():
        with within(field):
            _check_depth(value)
    view_id, builder = tree.pop("view", None), Builder(tables, views)
    if "experiment" not in tree and tree.get("scenes"):
        with within("scenes"):
            scenes = builder.built(Document.model_fields["scenes"].annotation, tree["scenes"])
        first = scenes[0] if isinstance(scenes, list) else None
        tree |= {"scenes": scenes, "experiment": getattr(first, "experiment", {})}
    document: Document = builder.built(Document, tree)
    if view_id is None:
        view_id = document.scenes[0].view if document.scenes else FIRST_VIEW
    with within("view"):
        if not isinstance(view_id, str):
            raise Refusal("must be the id of a view")
        views(view_id)
    return document, view_id


def _check_version(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise Refusal(f"version: must be given, as a whole number such as {VERSION}")
    if version > VERSION:
        raise Refusal(
            f"it is a version {version} file, and this program reads up to version {VERSION}. "
            "Update the program"
        )


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [item for h in holders for item in (h.values() if isinstance(h, dict) else h)]
    if level:
        raise Refusal("its brackets are nested too deeply")


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal("must be written in { }")
    return value


def _table(name: str, held: Any) -> Points:
    with within(name):
        rows = _object(held).pop("rows", None)
        heading = Heading.model_validate(held)
        with within("rows"):
            return heading.over(rows)
