"""What can lie over a slide: the pointer's spotlight, and the blank screen."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QCursor,
    QHideEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from ..shield import shielded


@shielded
class Blank(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), Qt.GlobalColor.black)


@shielded
class Spotlight(QWidget):
    """Dims all but the pointer's surroundings. The mouse passes through, so the plots stay live."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._lit = QRectF()
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _follow(self) -> None:
        before, self._lit = self._lit, QRectF(0, 0, self.height() / 4, self.height() / 4)
        self._lit.moveCenter(QPointF(self.mapFromGlobal(QCursor.pos())))
        if self._lit != before:
            self.update(self._lit.united(before).toAlignedRect().adjusted(-2, -2, 2, 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = QPainterPath()
        shade.addRect(QRectF(self.rect()).united(self._lit))
        shade.addEllipse(self._lit)
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(shade, QColor(0, 0, 0, 130))
