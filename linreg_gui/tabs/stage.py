"""A view as it goes on a slide: its plots, playback, formulas, readouts and notes."""

import logging
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ..experiment.changes import Editor
from ..experiment.wording import summary
from ..plots.canvas import Canvas
from ..theme import Theme
from ..widgets.footer import Footer
from ..widgets.playback import PlaybackBar
from .catalogue import module_of
from .model import Outcome, ViewModel, unexpected
from .view import View

log = logging.getLogger(__name__)
STALE_OPACITY = 0.25
READOUTS = "readouts"


class Stage(QWidget):
    def __init__(self, model: ViewModel, theme: Theme, editor: Editor) -> None:
        super().__init__()
        self.model, self.theme = model, theme
        self.outcome: Outcome | None = None
        # What a lecture keeps from the audience until the next click: plots, layers or READOUTS.
        self.withheld: tuple[str, ...] = ()
        self.setObjectName("paper")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.canvas, self.footer = Canvas(theme, editor, model.id), Footer(theme)
        self.view: View[Any, Any] = module_of(model.id, "view").VIEW(self.canvas)
        self.playback = None
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.canvas, 1)
        if model.step_name:
            self.playback = PlaybackBar(model.id, model.step_name, theme, editor)
            layout.addWidget(self.playback)
        layout.addWidget(self.footer)

    def show_outcome(self, outcome: Outcome) -> None:
        if outcome.result is not None:
            try:
                self._draw(outcome)
            except Exception as error:
                log.exception("Drawing %s failed", self.model.id)
                outcome = Outcome(outcome.experiment, None, None, unexpected(error))
        self.outcome = outcome
        if outcome.problem:
            self.footer.show_result((), (), "")
            self.footer.show_notes((outcome.problem,), failed=True)
        if self.footer.spare and not self.canvas.held:
            self.footer.lay_out()
        for plot in self.canvas.plots.values():  # an old picture must not pass for the answer
            plot.setOpacity(STALE_OPACITY if outcome.problem else 1.0)

    def _draw(self, outcome: Outcome) -> None:
        settings, result = outcome.settings, outcome.result
        self.view.draw(settings, result)
        self.canvas.show_all_but(settings.hidden, self.withheld)
        formulas, readouts, notes = result.formulas, result.readouts, result.notes
        if READOUTS in self.withheld:  # a formula or a note could give the answer away too
            formulas, notes = (), ()
            readouts = [replace(readout, value="?") for readout in readouts]
        about = "" if self.footer.spare else summary(outcome.experiment)
        self.footer.show_result(formulas, readouts, about)
        self.footer.show_notes(notes)
        if self.playback:
            self.playback.show_playhead(settings, result.last_step)
        if not self.canvas.held:
            self.canvas.setAccessibleDescription(self.canvas.description())

    def draw(self, painter: QPainter) -> None:
        """Paints the stage as it is laid out, as vectors where the device takes them."""
        painter.fillRect(self.rect(), self.theme.surface("paper"))
        area = QRectF(self.canvas.rect())
        self.canvas.scene().render(painter, area, area)
        if not self.footer.isHidden():
            painter.save()
            painter.translate(self.footer.pos())
            self.footer.draw(painter)
            painter.restore()
