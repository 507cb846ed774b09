"""Captions and notes: plain text, in which $…$ is typeset."""

import math
import re

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import (
    QFontMetricsF,
    QImage,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from ..experiment.result import Role
from ..shield import shielded
from ..theme import Theme
from .typeset import NOMINAL_SIZE, typeset

# No space just inside the dollars and no digit just after, so that "$5 and $6" stays text.
_MATHEMATICS = re.compile(r"(\$(?!\s)[^$\n]{1,200}(?<!\s)\$(?!\d))")
MOST_FORMULAS = 40  # each takes tens of milliseconds
PRINT_DENSITY = 3  # image pixels to each of the page's


def _formula_image(latex: str, theme: Theme, size: float, density: int) -> QImage | None:
    try:
        drawing = typeset(latex, theme.colour(Role.INK).name())
    except Exception:  # the typesetter has no error type of its own for bad LaTeX
        return None
    scale = 1.1 * theme.px(size) / NOMINAL_SIZE
    box = QRectF(*(scale * side for side in drawing.viewBoxF().getRect()))  # type: ignore[attr-defined]
    if not (0 < box.width() < 3000 and 0 < box.height() < 500):
        return None
    # Qt centres an inline image on this height above the baseline.
    middle = -QFontMetricsF(theme.font(size)).xHeight() / 4
    half = math.ceil(max(middle - box.top(), box.bottom() - middle) - 1)
    width, height = density * math.ceil(box.width()), density * 2 * max(half, 1)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        drawing.render(painter, box.translated(-box.left(), half - middle))
    return image


def prose_document(
    text: str, theme: Theme, size: float, bold: bool = False, density: int = PRINT_DENSITY
) -> QTextDocument:
    """Markup is never interpreted, and a formula that cannot be set is shown as it was typed."""
    document = QTextDocument()
    document.setDefaultFont(theme.font(size, bold))
    document.setDocumentMargin(0)
    cursor, plain = QTextCursor(document), QTextCharFormat()
    plain.setForeground(theme.colour(Role.INK))
    for index, part in enumerate(_MATHEMATICS.split(text, MOST_FORMULAS)):
        image = _formula_image(part[1:-1], theme, size, density) if index % 2 else None
        if image is None:
            cursor.insertText(part, plain)
            continue
        inline = QTextImageFormat()
        inline.setName(f"formula:{index}")
        inline.setWidth(image.width() / density)
        inline.setHeight(image.height() / density)
        inline.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(inline.name()), image)
        cursor.insertImage(inline)
    return document


@shielded
class Prose(QTextEdit):
    """As tall as its text, up to `tallest`; it scrolls beyond that."""

    def __init__(self, theme: Theme, size: float, tallest: float, bold: bool = False) -> None:
        super().__init__()
        self._theme, self._size, self._tallest = theme, size, theme.px(tallest)
        self._bold = bold
        self.text: str | None = None
        self.setReadOnly(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setStyleSheet("QTextEdit { background: transparent; }")
        self.setFont(theme.font(size, bold))

    def show_text(self, text: str) -> None:
        if text != self.text:
            density = math.ceil(self.devicePixelRatioF())  # Qt would not smooth a finer image
            self._document = prose_document(text, self._theme, self._size, self._bold, density)
            self.text = text
            self.setDocument(self._document)
            self.setAccessibleDescription(text)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.document().setTextWidth(self.viewport().width())
        needed = math.ceil(self.document().size().height()) + 1 if self.text else 0
        policy = Qt.ScrollBarPolicy
        scrolls = policy.ScrollBarAlwaysOn if needed > self._tallest else policy.ScrollBarAlwaysOff
        self.setVerticalScrollBarPolicy(scrolls)
        self.setFixedHeight(min(needed, self._tallest))
