"""Ticks that say which columns are inputs, which are targets, and which gives σ."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QScrollArea, QWidget

from ...experiment.tables import Table
from ...theme import Theme
from ...widgets.basics import plain_label, tip

INPUT, TARGET, SIGMA = "Input", "Target", "σ"
_HELP = {
    INPUT: "What the model is given. Tick one or more.",
    TARGET: "What the model predicts. Tick one or more.",
    SIGMA: "Optional: each row’s error bar, by which points can be weighted.",
}


class ColumnPicker(QScrollArea):
    changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        # By column, counted from 0.
        self.uses: dict[int, str] = {}
        self.boxes: dict[tuple[int, str], QCheckBox] = {}
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(theme.px(280))

    def show_table(self, table: Table, uses: dict[int, str]) -> None:
        theme, holder, middle = self._theme, QWidget(), Qt.AlignmentFlag.AlignHCenter
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, theme.px(4), theme.px(4), 0)
        grid.setVerticalSpacing(theme.px(8))
        grid.setColumnStretch(0, 1)
        for place, text in enumerate(("Column", *_HELP)):
            heading = plain_label(text)
            heading.setFont(theme.font(bold=True))
            heading.setToolTip(tip(_HELP.get(text, "")))
            grid.addWidget(heading, 0, place, middle if place else Qt.AlignmentFlag.AlignLeft)
        grid.setColumnMinimumWidth(len(_HELP), theme.px(26))
        self.uses, self.boxes = uses, {}
        for index, column in enumerate(table.columns):
            usable, label = column.kind in ("number", "date"), column.label[:200]
            name = plain_label(kind="" if usable else "muted")
            name.setText(
                self.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, theme.px(130))
            )
            name.setToolTip(tip(label))
            grid.addWidget(name, index + 1, 0)
            if not usable:
                grid.addWidget(plain_label(column.kind, "muted"), index + 1, 1, 1, 3, middle)
            for place, use in enumerate(_HELP if usable else (), 1):
                box = self.boxes[index, use] = QCheckBox()
                box.setAccessibleName(f"{use}: {label}")
                box.setToolTip(tip(_HELP[use]))
                box.clicked.connect(partial(self._ticked, index, use))
                grid.addWidget(box, index + 1, place, middle)
        grid.setRowStretch(len(table.columns) + 1, 1)
        self.setWidget(holder)
        self._show_ticks()

    def positions(self, use: str) -> list[int]:
        """Counted from 1."""
        return sorted(index + 1 for index, its in self.uses.items() if its == use)

    def _ticked(self, index: int, use: str, _: bool = False) -> None:
        was = self.uses.get(index)
        self.uses = {
            other: its
            for other, its in self.uses.items()
            if other != index and not its == use == SIGMA
        } | ({} if was == use else {index: use})
        self._show_ticks()
        self.changed.emit()

    def _show_ticks(self) -> None:
        for (index, use), box in self.boxes.items():
            box.setChecked(self.uses.get(index) == use)
