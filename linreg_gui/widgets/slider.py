"""A slider that jumps to a click and carries named marks."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from ..experiment.result import Role
from ..shield import shielded
from ..theme import Theme

POSITIONS = 1000


@shielded
class Slider(QSlider):
    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._theme, self._marks = theme, dict[str, float]()
        self._radius = theme.px(7)
        self.setRange(0, POSITIONS)
        self.setSingleStep(POSITIONS // 100)
        self.setPageStep(POSITIONS // 10)
        self.setFixedHeight(theme.px(20))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def share(self) -> float:
        return self.value() / POSITIONS

    def show_share(self, share: float) -> None:
        """Moves the knob without reporting it, unless the user is holding it."""
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(round(share * POSITIONS))
            self.blockSignals(False)

    def set_marks(self, marks: Mapping[str, float]) -> None:
        """Labels, and their shares of the way along."""
        if marks != self._marks:
            self._marks = dict(marks)
            if marks:
                self.setFixedHeight(self._theme.px(20 + 12 * min(len(marks), 2)))
            self.update()

    def x_of(self, share: float) -> float:
        return self._radius + 2 + share * (self.width() - 2 * self._radius - 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            if abs(event.position().x() - self.x_of(self.share)) > self._radius / 2:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self.x_of(0)) / (self.x_of(1) - self.x_of(0))
            self.setValue(round(share * POSITIONS))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change settings on the way

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = self._theme, QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        y, knob = theme.px(10), self.x_of(self.share)
        accent = theme.colour(Role.DATA if self.isEnabled() else Role.GUIDE)
        for ink, end in ((theme.surface("rule"), self.x_of(1)), (accent, knob)):
            painter.setPen(theme.pen(ink, 4, cap=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(self.x_of(0), y, end, y))
        self._draw_marks(painter, y)
        painter.setPen(theme.pen(accent, 2))
        painter.setBrush(accent if self.hasFocus() else theme.surface("paper"))
        painter.drawEllipse(QPointF(knob, y), self._radius - 1, self._radius - 1)

    def _draw_marks(self, painter: QPainter, y: float) -> None:
        theme, line = self._theme, self._theme.px(12)
        painter.setFont(theme.font(10.5))
        painter.setPen(theme.pen(theme.surface("muted")))
        taken: list[QRectF] = []
        for label, share in sorted(self._marks.items(), key=lambda mark: mark[1]):
            x, width = self.x_of(share), painter.fontMetrics().horizontalAdvance(label) + 4
            painter.drawLine(QLineF(x, y - theme.px(5), x, y + theme.px(7)))
            for level, side in ((0, 0.5), (1, 0.5), (0, 0.0), (1, 0.0)):
                left = min(max(x - side * width, 0), self.width() - width)
                box = QRectF(left, y + theme.px(8) + level * line, width, line)
                if not any(map(box.intersects, taken)):
                    taken.append(box)
                    painter.drawText(
                        box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, label
                    )
                    break
