"""The Qt application, set up the same way for the window, the commands and the tests."""

import gc

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from resources import resource

from .preferences import NAME

_collectors: list[GarbageCollector] = []


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication([NAME])
    if not _collectors:
        app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        app.setWindowIcon(QIcon(str(resource("icons/application.svg"))))
        app.setStyle("Fusion")  # the one style that takes its colours from us on every system
        # A collection that started on a worker would free widgets there, and crash.
        _collectors.append(GarbageCollector())
        gc.freeze()  # the libraries' objects never die, and scanning them would drop frames
    return app
