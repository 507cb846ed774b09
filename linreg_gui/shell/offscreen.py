"""A view laid out away from the screen, at any size, for export."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from ..experiment.changes import Changes
from ..experiment.refusal import Refusal
from ..tabs.catalogue import model_of
from ..tabs.model import Outcome
from ..tabs.stage import Stage
from ..theme import Theme

# The size at which a view is laid out. A larger picture is the same figure, enlarged.
NATURAL_SIZE = QSize(1120, 630)


class _ReadOnly:
    def begin_gesture(self) -> None: ...

    def end_gesture(self) -> None: ...

    def edit(self, changes: Changes, undoable: bool = True) -> str | None:
        return "An exported view cannot be edited."


class OffscreenStage(Stage):
    """Laid out at `natural` size, stretched to the shape of `size`. `plot` shows that one alone."""

    def __init__(
        self,
        view_id: str,
        size: QSize,
        dark: bool = False,
        *,
        scale: float = 1.0,
        natural: QSize = NATURAL_SIZE,
        plot: str | None = None,
    ) -> None:
        super().__init__(model_of(view_id), Theme(dark, scale), _ReadOnly())
        self.pixels, self._plot = size, plot
        if self.playback:
            self.playback.hide()
        self.footer.setVisible(plot is None)
        self.canvas.setMinimumSize(1, 1)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFixedSize(size.scaled(natural, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
        self.show()

    def show_or_refuse(self, outcome: Outcome) -> None:
        if self._plot is not None and not outcome.problem:
            hidden = {*outcome.settings.hidden, *self.canvas.plots} - {self._plot}
            alone = outcome.settings.model_copy(update={"hidden": tuple(hidden)})
            outcome = replace(outcome, settings=alone)
        self.show_outcome(outcome)
        if self.outcome and self.outcome.problem:
            raise Refusal(f"{self.model.id}: {self.outcome.problem}")
        names = [name for name, plot in self.canvas.plots.items() if plot.wanted]
        if self._plot is not None and self._plot not in names:
            raise Refusal(
                f"{self.model.id} shows no plot called “{self._plot}”; it has {', '.join(names)}."
            )
        if layout := self.layout():
            layout.activate()

    def draw_within(self, painter: QPainter, size: QSize) -> None:
        painter.save()
        painter.scale(size.width() / self.width(), size.height() / self.height())
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self.draw(painter)
        painter.restore()

    def image(self) -> QImage:
        image = QImage(self.pixels, QImage.Format.Format_RGB32)
        if image.isNull():
            raise Refusal("There is not enough memory for a picture of this size.")
        image.fill(self.theme.surface("paper"))
        with QPainter(image) as painter:
            self.draw_within(painter, self.pixels)
        return image

    def dispose(self) -> None:
        """At once, because a command has no event loop to do it later."""
        self.deleteLater()
        QApplication.sendPostedEvents(self, QEvent.Type.DeferredDelete)
