"""The Numbers drawer: a view's named arrays, as tables that can be copied."""

from collections.abc import Mapping

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QHBoxLayout, QListWidget, QTableView, QWidget

from ..experiment.result import Table
from ..experiment.spreadsheet import table_text
from ..experiment.text import number
from ..shield import shielded
from ..theme import Theme
from .basics import button, column

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


@shielded
class _TableModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table = Table.of({"": []})

    def show(self, table: Table) -> None:
        reshaped = table.values.shape != self.table.values.shape
        if reshaped:
            self.beginResetModel()
        self.table = table
        if reshaped:
            self.endResetModel()
        else:  # keeps the selection and the scroll position while a point is dragged
            self.layoutChanged.emit()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.table.values)

    def columnCount(self, parent: Index = _TOP) -> int:
        return int(self.table.values.shape[1])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        value = float(self.table.values[index.row(), index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return repr(value)
        return number(value, 0 if value.is_integer() else 4)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        names = self.table.columns if orientation == Qt.Orientation.Horizontal else self.table.rows
        return names[section] if section < len(names) else str(section + 1)


class NumbersDrawer(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._tables: Mapping[str, Table] = {}
        self._model = _TableModel()
        self.names, self.grid = QListWidget(), QTableView()
        self.names.setAccessibleName("Arrays")
        self.names.currentTextChanged.connect(self._show_chosen)
        self.grid.setAccessibleName("Numbers")
        self.grid.setModel(self._model)
        self.grid.setFont(theme.number_font(12))
        self.grid.setTabKeyNavigation(False)
        self.grid.verticalHeader().setDefaultSectionSize(theme.px(21))
        self.grid.horizontalHeader().setDefaultSectionSize(theme.px(92))
        copy = QShortcut(QKeySequence.StandardKey.Copy, self.grid, self.copy)
        copy.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy_button = button(
            "Copy", self.copy, "The selection or the whole table, every digit."
        )
        self.names.setFixedWidth(theme.px(170))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(theme.px(8), 0, theme.px(8), theme.px(6))
        layout.addWidget(self.names)
        layout.addWidget(self.grid, 1)
        layout.addWidget(column(self.copy_button, None))
        self.setMinimumHeight(theme.px(90))

    def show_tables(self, tables: Mapping[str, Table]) -> None:
        before, self._tables = list(self._tables), tables
        if before != list(tables):
            chosen = before[self.names.currentRow()] if before else ""
            self.names.clear()
            self.names.addItems(list(tables))
            self.names.setCurrentRow(list(tables).index(chosen) if chosen in tables else 0)
        self._show_chosen(self.names.currentItem().text() if tables else "")

    def _show_chosen(self, name: str) -> None:
        self._model.show(self._tables.get(name, Table.of({"": []})))
        if self._model.columnCount() <= 12:
            header = self.grid.horizontalHeader()
            for index in range(self._model.columnCount()):
                header.resizeSection(
                    index, max(header.sectionSizeHint(index), header.defaultSectionSize())
                )

    def copy(self) -> None:
        table, selection = self._model.table, self.grid.selectionModel().selection()
        if not selection.isEmpty():
            part = selection.first()
            table = Table(
                table.values[part.top() : part.bottom() + 1, part.left() : part.right() + 1]
            )
        QApplication.clipboard().setText(table_text(table, "\t"))
