"""The first rows of a table, as they were understood."""

import math

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QFont

from ...experiment.result import Role
from ...experiment.tables import Table
from ...shield import shielded
from ...theme import Theme
from ...widgets.basics import tip
from ...widgets.numbers import Index
from .cells import RIGHT, cell_text
from .column_picker import INPUT, SIGMA, TARGET

_TOP, _Data = QModelIndex(), Qt.ItemDataRole
_COLOURS = {INPUT: Role.DATA, TARGET: Role.FIT, SIGMA: Role.RESIDUAL}


@shielded
class Preview(QAbstractTableModel):
    def __init__(self, theme: Theme, table: Table) -> None:
        super().__init__()
        self._theme, self._table = theme, table
        self._uses: dict[int, str] = {}

    def show_table(self, table: Table) -> None:
        self.beginResetModel()
        self._table, self._uses = table, {}
        self.endResetModel()

    def show_uses(self, uses: dict[int, str]) -> None:
        self._uses = uses
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = _TOP) -> int:
        return min((len(column.preview) for column in self._table.columns), default=0)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._table.columns)

    def _spoils(self, row: int, column: int) -> bool:
        """Whether this cell is a reason to leave its row out."""
        about, use = self._table.columns[column], self._uses.get(column)
        value = about.values[row]
        return bool(use) and not about.doubt and not (value > 0 if use == SIGMA else value == value)

    def data(self, index: Index, role: int = _Data.DisplayRole) -> object:
        row, column, theme = index.row(), index.column(), self._theme
        about, use = self._table.columns[column], self._uses.get(column)
        written, value = about.preview[row][:200], float(about.values[row])
        match role:
            case _Data.DisplayRole if about.doubt or math.isnan(value):
                return written or ("missing" if use else "")
            case _Data.DisplayRole:
                return cell_text(value, about.kind == "date")
            case _Data.ToolTipRole:
                return tip(written and f"Written as: {written}")
            case _Data.TextAlignmentRole:
                return RIGHT
            case _Data.BackgroundRole if use:
                return theme.colour(_COLOURS[use], 0.13 if theme.dark else 0.08)
            case _Data.ForegroundRole if self._spoils(row, column):
                return theme.surface("error")
            case _Data.ForegroundRole if not use:
                return theme.surface("muted")
            case _Data.FontRole if any(self._spoils(row, chosen) for chosen in self._uses):
                font = QFont(theme.number_font(12.5))
                font.setStrikeOut(not self._spoils(row, column))
                return font
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.lines[section]) if role == _Data.DisplayRole else None
        label = self._table.columns[section].label[:200]
        if role == _Data.ToolTipRole:
            return tip(label)
        return label if role == _Data.DisplayRole else None
