"""The File menu's commands. None of them blocks: each takes what should happen afterwards."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from ...experiment.document import Document
from ...experiment.experiment import Experiment
from ...experiment.imported import RUNNING_EXAMPLE, start_named
from ...tabs.catalogue import settings_of
from ..work import Work
from .choosers import SUFFIX, file_to_open, file_to_save
from .drops import Drops, content_of
from .recent import list_recent, remember
from .recovery import Recovery
from .slot import Slot, Snapshot
from .unsaved import UnsavedQuestion, same_work
lazy from ...experiment.document_file import load_document, save_document
lazy from .data_table import DataTable
lazy from .import_dialog import ImportDialog, table_in

if TYPE_CHECKING:
    from ...experiment.tables import Table
    from ..window import Window

Then = Callable[[], object]


def _nothing() -> None:
    pass


def _is_document(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() != SUFFIX and path.is_file():
            with path.open("rb") as file:
                return b"".join(file.read(100).split()).startswith(b'{"format":"linreg"')
    return path.suffix.lower() == SUFFIX


def _loaded(path: Path, as_copy: bool) -> Snapshot:
    return Snapshot(*load_document(path, settings_of), None if as_copy else path)


class Files(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._store = window, window.store
        self._program = window.windowTitle()
        self.path: Path | None = None
        # None for recovered work, which no file holds.
        self._saved: Document | None = self._store.document
        self._may_close, self._complaint = False, ""
        # The question, file chooser or import that is open, if any.
        self.dialog: QDialog | None = None
        self.data_table: DataTable | None = None
        self.reading = Work(window, "Reading")
        self.saving = Work(window, "Saving")
        self.reading.refused.connect(self._complain)
        self.saving.refused.connect(self._save_failed)
        Drops(window, self._take)

        add, file, edit = window.menus.add, window.menus.file, window.menus.edit
        add(file, "&New", self.new, "Ctrl+N")
        add(file, "&Open…", self._choose, "Ctrl+O")
        self.recent = file.addMenu("&Recent")
        self.recent.aboutToShow.connect(lambda: list_recent(self.recent, self.open))
        self.recovery = Recovery(window, self._unsaved, self._recover)
        file.addSeparator()
        add(file, "&Save", self.save, "Ctrl+S")
        add(file, "Save &as…", self.save_as, "Ctrl+Shift+S")
        file.addSeparator()
        add(file, "&Quit", window.close, "Ctrl+Q")
        edit.addSeparator()
        add(edit, "&Paste table", self.paste, "Ctrl+V")
        add(edit, "&Data table", self.show_data_table, "Ctrl+Shift+D")

        self._store.changed.connect(self._refresh)
        self._store.gesture_changed.connect(self._refresh)
        window.page_changed.connect(self._refresh)

    @property
    def name(self) -> str:
        title = " ".join(self._store.document.title[:80].split())
        return self.path.name if self.path else title or "Untitled"

    @property
    def modified(self) -> bool:
        return self._saved is None or not same_work(self._saved, self._store.document)

    @property
    def busy(self) -> bool:
        return self.reading.busy or self.saving.busy

    def start(self, path: Path | None) -> None:
        self.recovery.start()
        if path is not None:
            self.open(path)

    def may_close(self) -> bool:
        """If not, asks about the unsaved work, and closes the window once that is settled."""

        def settled() -> None:
            self._may_close = True
            QTimer.singleShot(0, self._window, self._window.close)

        if self._may_close or not (self.modified or self.saving.busy):
            return True
        self._after_asking(settled)
        return False

    def close(self) -> None:
        if self.dialog is not None:
            self.dialog.reject()
        if self.data_table is not None:
            self.data_table.close()
        for part in (self.reading, self.saving, self.recovery):
            part.close()

    def new(self) -> None:
        document = Document(experiment=start_named(RUNNING_EXAMPLE))
        self._after_asking(lambda: self._adopt(Snapshot(document, self._window.view_id, None)))

    def open(self, path: Path) -> None:
        """A document takes the place of this one; a table is imported into it."""
        path = Path(path).absolute()
        if _is_document(path):
            self._replace_with(partial(_loaded, path, as_copy=False), partial(remember, path))
        else:
            self._preview(path)

    def open_copy(self, path: Path, then: Then = _nothing) -> None:
        """As a new document, so that Save cannot overwrite `path`."""
        self._replace_with(partial(_loaded, path, as_copy=True), then)

    def paste(self) -> None:
        if content := content_of(QApplication.clipboard().mimeData()):
            self._take(content)
        else:
            self._complain("There is no table to paste. Copy some rows of cells first.")

    def save(self, then: Then = _nothing) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self.save_to(self.path, then)

    def save_as(self, then: Then = _nothing) -> None:
        document = self._store.document
        title = document.title or document.experiment.points.title
        self._show(file_to_save(self._window, self.path, title, lambda to: self.save_to(to, then)))

    def save_to(self, path: Path, then: Then = _nothing) -> None:
        self._store.commit(self._window.lecture.with_work(self._store.document), undoable=False)
        document, view_id = self._store.document, self._window.view_id

        def saved(_: None) -> None:
            self.path, self._saved = path, document
            remember(path)
            self._succeeded()
            then()

        self.saving.run(partial(save_document, path, document, view_id), saved)

    def show_data_table(self) -> None:
        self.data_table = self.data_table or DataTable(self._window)
        self.data_table.show()
        self.data_table.raise_()
        self.data_table.activateWindow()

    def _choose(self) -> None:
        self._show(file_to_open(self._window, self.open))

    def _take(self, content: Path | str) -> None:
        if isinstance(content, Path):
            self.open(content)
        else:
            self._preview(content)

    def _preview(self, source: Path | str) -> None:
        def use(experiment: Experiment) -> None:
            self._store.end_gesture()
            self._store.transform(
                lambda old: experiment.model_copy(update={"notation": old.notation})
            )
            if isinstance(source, Path):
                remember(source)

        def show(table: Table) -> None:
            self._succeeded()
            self._show(ImportDialog(self._window, self._window.theme, source, table, use))

        self.reading.run_instead(partial(table_in, source), show)

    def _recover(self, slot: Slot) -> None:
        def recovered() -> None:
            self._saved = None
            self.recovery.carry_on_in(slot)
            self._refresh()

        self._replace_with(slot.read, recovered)

    def _replace_with(self, read: Callable[[], Snapshot], then: Then) -> None:
        def begin() -> None:
            self.reading.run_instead(read, partial(arrived, self._store.document))

        def arrived(given_up: Document, snapshot: Snapshot) -> None:
            if same_work(given_up, self._store.document) and not self.saving.busy:
                self._adopt(snapshot)
                then()
            else:  # the user went on working while the file was read
                self._after_asking(begin)

        self._after_asking(begin)

    def _adopt(self, snapshot: Snapshot) -> None:
        self.reading.cancel()
        self._saved, self.path = snapshot.document, snapshot.path
        self._store.start_afresh(snapshot.document)
        self._window.show_view(snapshot.view_id)
        self._window.lecture.find_place()
        self._succeeded()

    def _after_asking(self, then: Then) -> None:
        """Calls `then` once the work is saved or given up, and never if the user cancels."""
        again = partial(self._after_asking, then)
        if self.saving.busy:
            self.saving.run(_nothing, lambda _: again())
        elif self.modified:
            window, save = self._window, partial(self.save, again)
            self._show(UnsavedQuestion(window, window.theme, self.name, save, then))
        else:
            then()

    def _show(self, dialog: QDialog) -> None:
        def finished() -> None:
            if self.dialog is dialog:
                self.dialog = None
            dialog.deleteLater()

        if self.dialog is not None and self.dialog.isVisible():
            self.dialog.reject()
        self.dialog = dialog
        dialog.finished.connect(finished)
        dialog.open()

    def _unsaved(self) -> Snapshot | None:
        if not self.modified:
            return None
        document = self._window.lecture.with_work(self._store.document)
        return Snapshot(document, self._window.view_id, self.path)

    def _refresh(self) -> None:
        self.recovery.work_changed()
        if self._store.in_gesture and self._window.isWindowModified():
            return
        name = self.name.replace("[*]", "[∗]")  # Qt puts the modified mark in place of [*]
        self._window.setWindowTitle(f"{name}[*] — {self._program}")
        if self.modified != self._window.isWindowModified():
            self._window.setWindowModified(self.modified)

    def _complain(self, message: str, offers: dict[str, Then] | None = None) -> None:
        self._complaint = message
        self._window.banner.say(message, offers)

    def _save_failed(self, cause: str) -> None:
        self._complain(f"{cause} Any earlier version is unharmed.", {"Save as…": self.save_as})

    def _succeeded(self) -> None:
        if self._window.banner.label.text() == self._complaint:
            self._window.banner.hide()
        self._refresh()
