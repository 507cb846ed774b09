"""The Data table: a small window beside the plots in which the points can be typed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QDialog, QVBoxLayout, QWidget

from ...experiment.text import counted
from ...experiment.typed_points import on_blank_table
from ...shield import shielded
from ...widgets.basics import button, plain_label, row
from .cells import Grid
from .points_model import PointsModel

if TYPE_CHECKING:
    from ..window import Window

_Hint = QAbstractItemDelegate.EndEditHint


class _TypingGrid(Grid):
    """Enter moves on as Tab does, and neither leaves a cell whose entry was refused."""

    refused = False

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        moves_on = hint in (_Hint.SubmitModelCache, _Hint.EditNextItem)
        super().closeEditor(editor, _Hint.NoHint if moves_on else hint)
        if moves_on and not self.refused:
            self.setCurrentIndex(
                self.moveCursor(Grid.CursorAction.MoveNext, Qt.KeyboardModifier.NoModifier)
            )


@shielded
class DataTable(QDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, theme = window, window.theme
        self.model = PointsModel(window.store)
        self.grid = _TypingGrid(self.model, "Points")
        self.count, self.error = plain_label(), plain_label(kind="error", wrap=True)
        self.error.hide()
        self.buttons = {
            text: button(text, act, help)
            for text, act, help in (
                ("Add row", self._go_to_new_row, "A new point counts once its cells are filled."),
                ("Delete rows", self._delete, "Removes each row that has a selected cell."),
                ("Blank table", self._start_blank, "Starts with no points, to type your own."),
            )
        }
        for each in self.buttons.values():
            each.setAutoDefault(False)
        add, delete, blank = self.buttons.values()
        hint = plain_label("Type over a cell, or in the last row to add a point.", "muted", True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[theme.px(14)] * 4)
        layout.setSpacing(theme.px(8))
        for part in (self.count, hint, self.grid, self.error, row(add, delete, None, blank)):
            layout.addWidget(part)
        self.setWindowTitle("Data table")
        self.resize(theme.px(min(100 + 128 * self.model.columnCount(), 640)), theme.px(460))
        self.move(window.mapToGlobal(window.rect().topLeft()) + self.rect().center() / 6)

        shared = ("Undo", "Redo", "Save", "Paste table")
        self.addActions([window.menus.actions[name] for name in shared])
        remove = QShortcut(QKeySequence.StandardKey.Delete, self.grid, self._delete)
        remove.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.model.judged.connect(self._judged)
        window.store.changed.connect(self._refresh)
        window.theme_changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.grid.set_theme(self._window.theme)
        self.count.setFont(self._window.theme.font(18, bold=True))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
        self.grid.setFocus()

    def _refresh(self) -> None:
        if self.isVisible():
            self.model.follow()
            self.count.setText(counted(len(self.model.points), "point"))

    def _judged(self, reason: str) -> None:
        self.grid.refused = bool(reason)
        self.error.setText(reason)
        self.error.setVisible(bool(reason))

    def _go_to_new_row(self) -> None:
        self.grid.setCurrentIndex(self.model.index(len(self.model.points), 0))
        self.grid.scrollToBottom()
        self.grid.setFocus()

    def _delete(self) -> None:
        parts = self.grid.selectionModel().selection().toList()
        if rows := [range(part.top(), part.bottom() + 1) for part in parts]:
            self.grid.clearSelection()
            self.model.delete(rows)
            self.grid.setCurrentIndex(self.model.index(min(each.start for each in rows), 0))

    def _start_blank(self) -> None:
        self._window.store.transform(on_blank_table)
        self._go_to_new_row()
