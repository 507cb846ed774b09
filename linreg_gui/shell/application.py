"""The Qt application, set up the same way for the window, the commands and the tests."""

import gc

import numpy as np
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from resources import resource

from .preferences import NAME

# Once it has freed a block of this size, glibc reuses smaller ones. Otherwise each frame of a
# large table gets its arrays from the system afresh, which can take as long as filling them.
REUSED_BYTES = 30_000_000


class Collector(GarbageCollector):  # type: ignore[misc]
    """A collection that started on a worker would free widgets there, and crash."""

    def check(self) -> None:
        if not QApplication.mouseButtons():  # in a drag it would drop frames
            super().check()


_collectors: list[Collector] = []


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication([NAME])
    if not _collectors:
        app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        app.setWindowIcon(QIcon(str(resource("icons/application.svg"))))
        app.setStyle("Fusion")  # the one style that takes its colours from us on every system
        _collectors.append(Collector())
        gc.freeze()  # the libraries' objects never die, and scanning them would drop frames
        np.empty(REUSED_BYTES, np.uint8)
    return app
