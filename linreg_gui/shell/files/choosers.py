"""The system's dialogs for choosing a file."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from .recent import last_folder

SUFFIX = ".linreg"
_TABLES = "*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods"
_DOCUMENTS = f"Documents (*{SUFFIX})"


def _chooser(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(last_folder()))
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog


def file_to_open(parent: QWidget, chosen: Callable[[Path], None]) -> QFileDialog:
    dialog = _chooser(parent, "Open a document or a table", chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    both = f"Documents and tables (*{SUFFIX} {_TABLES})"
    dialog.setNameFilters([both, _DOCUMENTS, f"Tables ({_TABLES})", "All files (*)"])
    return dialog


def file_to_save(
    parent: QWidget, path: Path | None, title: str, chosen: Callable[[Path], None]
) -> QFileDialog:
    """Suggests `path`, or else a name made from `title`."""
    dialog = _chooser(parent, "Save as", chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_DOCUMENTS)
    dialog.setDefaultSuffix(SUFFIX)
    words = re.findall(r"[\w-]+", re.sub(r"\.[A-Za-z]{3,4}$", "", title[:60]))
    dialog.selectFile(str(path or (" ".join(words) or "Untitled") + SUFFIX))
    return dialog
