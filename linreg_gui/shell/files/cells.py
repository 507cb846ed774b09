"""Values as the cells of a table show them, and the grid that both tables use."""

from contextlib import suppress
from datetime import datetime

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from ...experiment.dates import from_decimal_year, to_decimal_year
from ...experiment.refusal import Refusal
from ...experiment.text import with_minus
from ...theme import Theme

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def cell_text(value: float, is_date: bool, exact: bool = False) -> str:
    if is_date:
        with suppress(ValueError):  # a point may have been dragged out of the calendar
            moment = from_decimal_year(value).isoformat(" ", "milliseconds")
            return moment.removesuffix(".000").removesuffix(":00").removesuffix(" 00:00")
    if exact:
        return repr(float(value)).removesuffix(".0")
    # A number that was typed is shown whole, and one that was computed is rounded.
    typed = float(f"{value:.13g}") == value
    return with_minus(f"{value:.{13 if typed or abs(value) >= 1e6 else 7}g}")


def cell_value(text: str, is_date: bool) -> float:
    text = text.strip().replace("−", "-")
    try:
        if is_date:
            return to_decimal_year(datetime.fromisoformat(text))
        return float(text.replace(",", "."))
    except ValueError, OverflowError:
        wanted = "a date, such as 2024-01-31" if is_date else "a number, such as 0.5 or 1e-3"
        raise Refusal(f"Type {wanted}.") from None


class Grid(QTableView):
    def __init__(self, model: QAbstractTableModel, name: str) -> None:
        super().__init__()
        self.setModel(model)
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultAlignment(RIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(RIGHT)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        # To paint itself, a header that shares the selection asks about each of a million rows.
        header.setSelectionModel(QItemSelectionModel(model, self))

    def set_theme(self, theme: Theme) -> None:
        self.setFont(theme.number_font(12.5))
        self.verticalHeader().setDefaultSectionSize(theme.px(24))
        self.horizontalHeader().setMinimumSectionSize(theme.px(104))
        paper, panel, rule, grid, muted = (
            theme.surface(name).name() for name in ("paper", "panel", "rule", "grid", "muted")
        )
        self.setStyleSheet(f"""
            QTableView {{ border: 1px solid {rule}; gridline-color: {grid}; background: {paper}; }}
            QHeaderView, QTableCornerButton::section {{ background: {paper}; border: none; }}
            QHeaderView::section {{
                background: {paper}; border: none; padding: {theme.px(3)}px {theme.px(4)}px; }}
            QHeaderView::section:horizontal {{
                background: {panel}; font-weight: 600; border-bottom: 1px solid {rule}; }}
            QHeaderView::section:vertical {{ color: {muted}; }}
        """)
