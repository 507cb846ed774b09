"""Small builders that every panel uses."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget


def plain_label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Never reads its text as HTML. `kind` is "muted" or "error"."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(kind)
    label.setWordWrap(wrap)
    label.setText(text)
    return label


def tip(text: str) -> str:
    """A tooltip that wraps, and shows markup as it is written."""
    return f"<p>{escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    """Keeps an ampersand from turning into a shortcut."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object], help: str = "") -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setToolTip(tip(help))
    made.clicked.connect(lambda: pressed())
    return made


def _filled(
    layout: QHBoxLayout | QVBoxLayout, parts: tuple[QWidget | None, ...], gap: int, margin: int
) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part)
    return holder


def row(*parts: QWidget | None, gap: int = 6, margin: int = 0) -> QWidget:
    """Side by side; None is a stretch."""
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: QWidget | None, gap: int = 6, margin: int = 0) -> QWidget:
    return _filled(QVBoxLayout(), parts, gap, margin)
