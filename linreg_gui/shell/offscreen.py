"""A view laid out away from the screen, at any size, for export."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from ..experiment.changes import Changes
from ..experiment.experiment import Experiment
from ..experiment.refusal import Refusal
from ..tabs.catalogue import model_of
from ..tabs.stage import Stage
from ..theme import Theme

# A picture of this size has scale 1. Larger ones are the same figure, enlarged.
NATURAL_SIZE = QSize(1120, 630)


class _ReadOnly:
    def begin_gesture(self) -> None: ...

    def end_gesture(self) -> None: ...

    def edit(self, changes: Changes, undoable: bool = True) -> str | None:
        return "An exported view cannot be edited."


class OffscreenStage(Stage):
    def __init__(self, view_id: str, size: QSize, dark: bool = False) -> None:
        scale = min(size.width() / NATURAL_SIZE.width(), size.height() / NATURAL_SIZE.height())
        super().__init__(model_of(view_id), Theme(dark, scale), _ReadOnly())
        if self.playback:
            self.playback.hide()
        self.canvas.setMinimumSize(1, 1)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setFixedSize(size)
        self.show()

    def show_experiment(self, experiment: Experiment) -> None:
        self.show_outcome(self.model.run(experiment))
        if self.outcome and self.outcome.problem:
            raise Refusal(f"{self.model.id}: {self.outcome.problem}")
        if layout := self.layout():
            layout.activate()

    def image(self) -> QImage:
        image = QImage(self.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.draw(painter)
        return image
