"""The experiment's points as editable cells, with a blank last row for a new point."""

import math

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from core.arrays import Array

from ...experiment.points import Points
from ...experiment.refusal import Refusal
from ...experiment.stored_table import rows_of
from ...experiment.typed_points import with_row, with_typed
from ...shield import shielded
from ...widgets.basics import tip
from ...widgets.numbers import Index
from ..store import Store
from .cells import RIGHT, cell_text, cell_value

_TOP, _Data, _Flag = QModelIndex(), Qt.ItemDataRole, Qt.ItemFlag


def _names(points: Points) -> tuple[str, ...]:
    return *points.input_names, *points.target_names, *["σ"] * (points.sigmas is not None)


@shielded
class PointsModel(QAbstractTableModel):
    # With the reason why the last entry was refused, or with nothing if it was not.
    judged = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._start_on(store.experiment.points)

    def _start_on(self, points: Points) -> None:
        self.points, self._names = points, _names(points)
        # The new point, which joins the data once it has no NaN left.
        self._draft = np.full(len(self._names), np.nan)

    def follow(self) -> None:
        """Keeps the current cell and the scroll position while the columns stay the same."""
        points, old = self._store.experiment.points, self.points
        if points is old:
            return
        if (_names(points), points.dates) != (self._names, old.dates):
            self.beginResetModel()
            self._start_on(points)
            self.endResetModel()
        elif len(points) > len(old):
            self.beginInsertRows(_TOP, len(old) + 1, len(points))
            self.points = points
            self.endInsertRows()
        elif len(points) < len(old):
            self.beginRemoveRows(_TOP, len(points) + 1, len(old))
            self.points = points
            self.endRemoveRows()
        self.points = points
        self.dataChanged.emit(self.index(0, 0), self.index(len(points), len(self._names) - 1))
        self.headerDataChanged.emit(Qt.Orientation.Vertical, len(points), len(points))

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.points) + 1

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsEditable

    def _row(self, row: int) -> Array:
        if row >= len(self.points):
            return self._draft.copy()
        return np.asarray(rows_of(self.points, slice(row, row + 1))[0])

    def data(self, index: Index, role: int = _Data.DisplayRole) -> object:
        if role == _Data.TextAlignmentRole:
            return RIGHT
        if role not in (_Data.DisplayRole, _Data.EditRole):
            return None
        value = float(self._row(index.row())[index.column()])
        is_date = index.column() in self.points.dates
        return "" if math.isnan(value) else cell_text(value, is_date, role == _Data.EditRole)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Horizontal:
            name = self._names[section][:200]
            return {_Data.DisplayRole.value: name, _Data.ToolTipRole.value: tip(name)}.get(role)
        if role == _Data.DisplayRole:
            return str(section + 1) if section < len(self.points) else "new"
        return None

    def setData(self, index: Index, text: str, role: int = _Data.EditRole) -> bool:
        try:
            if text != self.data(index, _Data.EditRole):
                self._enter(index.row(), index.column(), text)
        except Refusal as refusal:
            self.judged.emit(str(refusal))
            return False
        self.judged.emit("")
        self.dataChanged.emit(index, index)
        return True

    def _enter(self, row: int, column: int, text: str) -> None:
        values = self._row(row)
        values[column] = cell_value(text, column in self.points.dates)
        blank = np.isnan(values) & (np.arange(len(values)) != column)
        points = with_row(self.points, row, np.where(blank, 1.0, values))  # refuses a bad value
        if blank.any():
            self._draft = values
            return
        experiment = with_typed(self._store.experiment, points)
        if row == len(self.points):
            self._draft = np.full(len(values), np.nan)
        self._store.transform(lambda _: experiment)

    def delete(self, rows: list[range]) -> None:
        points = self.points.without(np.concatenate([np.arange(r.start, r.stop) for r in rows]))
        if any(len(self.points) in each for each in rows):
            self._draft = np.full(len(self._names), np.nan)
            last = len(self.points)
            self.dataChanged.emit(self.index(last, 0), self.index(last, len(self._names) - 1))
        if len(points) < len(self.points):
            self.judged.emit(self._store.transform(lambda old: with_typed(old, points)) or "")
