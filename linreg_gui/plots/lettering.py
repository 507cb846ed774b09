"""Text that comes up frame after frame, which is shaped only once."""

from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QStaticText


class Lettering:
    """Single lines of plain text in one font."""

    def __init__(self, font: QFont) -> None:
        self.font, self._metrics = font, QFontMetricsF(font)
        self._height = self._metrics.height()
        self.width = lru_cache(256)(self._metrics.horizontalAdvance)
        self._shaped = lru_cache(256)(_plain)

    def shortened(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        return self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    def write(self, painter: QPainter, text: str, x: float, y: float, anchor: float = 0.5) -> None:
        """Centred on y, with the share `anchor` of its width left of x. Set `font` first."""
        corner = QPointF(x - anchor * self.width(text), y - self._height / 2)
        painter.drawStaticText(corner, self._shaped(text))


def _plain(text: str) -> QStaticText:
    shaped = QStaticText(text.replace("\n", " "))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped
