"""Under the plots: the formulas, the readouts and the notes."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ..experiment.result import Readout, Role
from ..shield import shielded
from ..theme import Theme
from .basics import tip
from .typeset import NOMINAL_SIZE, typeset

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
FORMULA_HEIGHT, READOUT_HEIGHT, NOTE_HEIGHT = 41, 44, 36
SIDE_BY_SIDE = 1280  # the width from which formulas and readouts share a row


@shielded
class Footer(QWidget):
    """Its height depends on its width alone, so the plots never jump when a note appears."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.formulas: Sequence[str] = ()
        self.readouts: Sequence[Readout] = ()
        self.notes: Sequence[str] = ()
        self.failed = False
        # On a slide: no summary, and the strip for notes only while there are some.
        self.spare = False
        self._summary = ""
        self._ready_to_typeset = False
        self._fonts = theme.font(11.5), theme.number_font(19, bold=True)
        self._label_height = theme.px(17)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares the widgets behind it
        self.setAccessibleName("Readouts")
        self.lay_out()

    def show_result(
        self, formulas: Sequence[str], readouts: Sequence[Readout], summary: str
    ) -> None:
        if formulas != self.formulas:
            self.update(self._formula_box.toAlignedRect())
        if [each.label for each in readouts] != [each.label for each in self.readouts]:
            self.update(self._readout_box.toAlignedRect())
        elif readouts != self.readouts:
            self.update(self._readout_box.toAlignedRect().adjusted(0, self._label_height, 0, 0))
        if summary != self._summary:
            self.update(self._note_box.toAlignedRect())
        self.formulas, self.readouts, self._summary = formulas, readouts, summary

    def show_notes(self, notes: Sequence[str], failed: bool = False) -> None:
        if (notes, failed) != (self.notes, self.failed):
            self.notes, self.failed = notes, failed
            self.update(self._note_box.toAlignedRect())
        values = [f"{readout.label}: {readout.text}." for readout in self.readouts]
        self.setAccessibleDescription(" ".join([*values, *notes]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def lay_out(self) -> None:
        px = self._theme.px
        left, width = px(14), self.width() - px(28)
        if self.width() >= px(SIDE_BY_SIDE):
            self._formula_box = QRectF(left, px(4), 0.5 * width - left, px(READOUT_HEIGHT))
            self._readout_box = QRectF(left + 0.5 * width, px(4), 0.5 * width, px(READOUT_HEIGHT))
        else:
            self._formula_box = QRectF(left, px(4), width, px(FORMULA_HEIGHT - 4))
            self._readout_box = QRectF(left, px(FORMULA_HEIGHT), width, px(READOUT_HEIGHT))
        strip = 0 if self.spare and not self.notes else px(NOTE_HEIGHT)
        self._note_box = QRectF(0, self._readout_box.bottom() + px(3), self.width(), strip)
        self.setFixedHeight(round(self._note_box.bottom()))

    def _cells(self) -> list[tuple[Readout, QRectF]]:
        box = self._readout_box
        width = box.width() / max(len(self.readouts), 4)
        return [
            (readout, QRectF(box.left() + index * width, box.top(), width - 6, box.height()))
            for index, readout in enumerate(self.readouts)
        ]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            at = QPointF(event.pos())
            texts = [r.help or r.label for r, cell in self._cells() if cell.contains(at)]
            texts += [" ".join(self.notes) or self._summary] * self._note_box.contains(at)
            QToolTip.showText(event.globalPos(), tip("".join(texts)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, exposed = QPainter(self), event.region()
        painter.fillRect(event.rect(), self._theme.surface("paper"))
        if not self._ready_to_typeset:  # the first plot does not wait for the typesetter to load
            QTimer.singleShot(0, self, self._start_typesetting)
        elif exposed.intersects(self._formula_box.toRect()):
            self._draw_formulas(painter)
        if event.rect().top() < self._readout_box.top() + self._label_height:
            self._draw_labels(painter)
        self._draw_values(painter)
        if exposed.intersects(self._note_box.toRect()):
            self._draw_notes(painter)

    def _start_typesetting(self) -> None:
        self._ready_to_typeset = bool(self.formulas)
        if self.formulas:
            self.update()

    def draw(self, painter: QPainter) -> None:
        """All of it, for export."""
        self.lay_out()
        self._draw_formulas(painter)
        self._draw_labels(painter)
        self._draw_values(painter)
        self._draw_notes(painter)

    def _draw_formulas(self, painter: QPainter) -> None:
        box, gap = self._formula_box, 1.6 * NOMINAL_SIZE
        drawings = [typeset(latex, self._theme.colour(Role.INK).name()) for latex in self.formulas]
        if not drawings:
            return
        sizes = [drawing.viewBoxF() for drawing in drawings]
        top, bottom = min(size.top() for size in sizes), max(size.bottom() for size in sizes)
        length = sum(size.width() + gap for size in sizes) - gap
        scale = min(
            self._theme.px(19) / NOMINAL_SIZE, box.width() / length, box.height() / (bottom - top)
        )
        left, baseline = box.left(), box.center().y() - scale * (top + bottom) / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for drawing, size in zip(drawings, sizes, strict=True):
            place = QRectF(
                left, baseline + scale * size.top(), scale * size.width(), scale * size.height()
            )
            drawing.render(painter, place)
            left += scale * (size.width() + gap)

    def _write(self, painter: QPainter, box: QRectF, text: str) -> None:
        """One line, in smaller type if it would not fit."""
        font = painter.font()
        needed = QFontMetricsF(font).horizontalAdvance(text)
        if needed > box.width():
            font.setPixelSize(max(int(font.pixelSize() * max(box.width() / needed, 0.65)), 1))
            painter.setFont(font)
            text = QFontMetricsF(font).elidedText(
                text, Qt.TextElideMode.ElideRight, box.width() + 2
            )
        painter.drawText(box, _LEFT | Qt.TextFlag.TextDontClip, text)

    def _draw_labels(self, painter: QPainter) -> None:
        painter.setPen(self._theme.surface("muted"))
        for readout, cell in self._cells():
            cell.setHeight(self._label_height)
            painter.setFont(self._fonts[0])
            self._write(painter, cell, readout.label)

    def _draw_values(self, painter: QPainter) -> None:
        for readout, cell in self._cells():
            painter.setFont(self._fonts[1])
            painter.setPen(
                self._theme.colour(Role.INK if readout.colour is None else readout.colour)
            )
            self._write(painter, cell.adjusted(0, self._label_height, 0, 0), readout.text)

    def _draw_notes(self, painter: QPainter) -> None:
        theme, text = self._theme, " ".join(self.notes)
        box = self._note_box.adjusted(theme.px(14), 0, -theme.px(14), 0)
        if not text:
            painter.setPen(theme.surface("muted"))
            painter.setFont(self._fonts[0])
            shorten, end = painter.fontMetrics().elidedText, Qt.TextElideMode.ElideRight
            lines = (shorten(line, end, int(box.width())) for line in self._summary.split("\n")[:2])
            painter.drawText(box, _LEFT, "\n".join(lines))
            return
        painter.fillRect(self._note_box, theme.surface("note"))
        painter.setPen(theme.surface("error") if self.failed else theme.colour(Role.INK))
        flags = _LEFT | Qt.TextFlag.TextWordWrap
        for size in (12.5, 11.5, 10.5, 9.5):
            painter.setFont(theme.font(size))
            if painter.boundingRect(box, flags, text).height() <= box.height():
                break
        painter.drawText(box, flags, text)
