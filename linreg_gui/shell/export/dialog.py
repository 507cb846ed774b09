"""Asks what a picture or a film should show, and how large it should be."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from ...experiment.changes import has_control
from ...experiment.refusal import Refusal
from ...lessons.scenes import number_at
from ...tabs.catalogue import settings_of
from ...tabs.stage import Stage
from ...widgets.basics import plain_label, row
from .figure import LONGEST_SIDE, SHORTEST_SIDE, Figure, check_pixels
from .films import MOST_PIXELS, Film, animation, sweep_between, swept

FORMATS = {"png": "PNG image", "pdf": "PDF, vector", "svg": "SVG, vector"}


class FigureDialog(QDialog):
    """Holds on to what the screen showed when it opened. A refusal appears inside it."""

    def __init__(self, parent: QWidget, title: str, stage: Stage, plot: str | None) -> None:
        plots = {p.name: p.name.replace("_", " ").capitalize() for p in stage.canvas.shown_plots()}
        self._figures = [Figure.on_screen(stage, name) for name in (None, *plots)]
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(stage.theme.px(340))  # room for the title
        self.part, self.sides = QComboBox(), (QSpinBox(), QSpinBox())
        self.part.addItems(["The whole view", *(f"{name} plot" for name in plots.values())])
        self.part.setCurrentIndex([None, *plots].index(plot))
        self.part.currentIndexChanged.connect(self._suggest_size)
        for side, name in zip(self.sides, ("Width", "Height"), strict=True):
            side.setRange(SHORTEST_SIDE, LONGEST_SIDE)
            side.setAccessibleName(name)
        self.error = plain_label(kind="error", wrap=True)
        choices = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        self.buttons.button(choices.Ok).setText("Export…")
        self.buttons.accepted.connect(self._confirm)
        self.buttons.rejected.connect(self.reject)
        self.form = QFormLayout(self)
        self.form.addRow("&Show", self.part)
        self.form.addRow("Pixels", row(self.sides[0], plain_label("×"), self.sides[1], None))
        self.form.addRow(self.error)
        self.form.addRow(self.buttons)
        self._suggest_size()

    def suggested_size(self, figure: Figure) -> tuple[int, int]:
        return figure.pixels

    def _suggest_size(self) -> None:
        size = self.suggested_size(self._figures[self.part.currentIndex()])
        for side, length in zip(self.sides, size, strict=True):
            side.setValue(length)

    def figure(self) -> Figure:
        width, height = (side.value() for side in self.sides)
        return replace(self._figures[self.part.currentIndex()], pixels=(width, height))

    def check(self) -> None:
        self.figure()

    def _confirm(self) -> None:
        try:
            self.check()
        except Refusal as refusal:
            self.error.setText(str(refusal))
        else:
            self.accept()


class PictureDialog(FigureDialog):
    def __init__(self, parent: QWidget, stage: Stage, plot: str | None) -> None:
        super().__init__(parent, "Export picture", stage, plot)
        self.format = QComboBox()
        for suffix, name in FORMATS.items():
            self.format.addItem(name, suffix)
        self.form.insertRow(1, "&Format", self.format)
        self.setTabOrder(self.part, self.format)


class FilmDialog(FigureDialog):
    def __init__(self, parent: QWidget, stage: Stage, plot: str | None) -> None:
        super().__init__(parent, "Export animation or sweep", stage, plot)
        self.moving, self.ends = QComboBox(), (QLineEdit(), QLineEdit())
        model, experiment = stage.model, self._figures[0].outcome.experiment
        if model.step_name:
            self.moving.addItem("The animation")
        self._spans = {}
        for path in (*model.controls, *model.more):
            if (slider := number_at(path)) and has_control(path, experiment, settings_of):
                number = slider[0]
                self.moving.addItem(f"{number.label} {number.symbol}".strip(), path)
                self._spans[path] = number.span_for(experiment)
        self.moving.currentIndexChanged.connect(self._suggest_ends)
        fields = {"&Move": self.moving, "&From": self.ends[0], "&To": self.ends[1]}
        previous: QWidget = self.part
        for index, (label, field) in enumerate(fields.items(), 1):
            self.form.insertRow(index, label, field)
            self.setTabOrder(previous, field)
            previous = field
        self._suggest_ends()

    def suggested_size(self, figure: Figure) -> tuple[int, int]:
        return figure.natural

    def _suggest_ends(self) -> None:
        span = self._spans.get(self.moving.currentData())
        for index, end in enumerate(self.ends):
            end.setEnabled(span is not None)
            end.setText(f"{span[index]:.6g}" if span else "")

    def film(self) -> Film:
        figure = self.figure()
        if not self.moving.count():
            raise Refusal("This view has neither an animation nor a slider to sweep.")
        if (path := self.moving.currentData()) is None:
            return animation(figure.view_id, figure.outcome)
        start, end = (field.text() for field in self.ends)
        return swept(figure.outcome.experiment, sweep_between(path, start, end))

    def check(self) -> None:
        check_pixels(self.figure().pixels, MOST_PIXELS)
        self.film()
