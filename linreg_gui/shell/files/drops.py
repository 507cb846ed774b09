"""Files and cells that are dropped on the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from ...shield import shielded


def content_of(data: QMimeData | None) -> Path | str | None:
    """The first local file, or else text of several lines. A link is never followed."""
    if data is None:
        return None
    if data.hasUrls():
        return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
    text = data.text()
    return text if any(end in text.strip() for end in "\r\n") else None


@shielded
class Drops(QObject):
    def __init__(self, window: QWidget, take: Callable[[Path | str], None]) -> None:
        super().__init__(window)
        self._take = take
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
            # Here a drop is seen before a plot or a number box can swallow it.
            watched.windowHandle().installEventFilter(self)
        if not isinstance(event, QDropEvent) or not (content := content_of(event.mimeData())):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes its own
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._take(content)
        return True
