"""The files that were last opened or saved."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from ...widgets.basics import menu_text
from ..preferences import preferences

MOST_RECENT = 8


def recent_files() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(str(preferences().value("recent", "[]")))]
    except ValueError, TypeError:
        return []


def remember(path: Path) -> None:
    others = (other for other in recent_files() if other != path)
    preferences().setValue("recent", json.dumps([str(p) for p in (path, *others)][:MOST_RECENT]))


def last_folder() -> Path:
    return next((path.parent for path in recent_files()), Path.home())


def list_recent(menu: QMenu, open_file: Callable[[Path], None]) -> None:
    menu.clear()
    for path in recent_files():
        # A tab would start the column of shortcuts.
        text = " ".join(f"{path.name} — {path.parent}".split())
        menu.addAction(menu_text(text), partial(open_file, path))
    if menu.isEmpty():
        menu.addAction("No files yet").setEnabled(False)
