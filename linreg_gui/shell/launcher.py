"""Starts the window. Qt is imported only once it is known to be able to start."""

import argparse
import gc
import logging
import os
import sys
from functools import partial
from pathlib import Path

from .system_check import why_qt_cannot_start

TITLE_BAR = 36  # pixels


def main() -> None:
    parser = argparse.ArgumentParser(prog="linreg-gui", description="Linear Regression Lab")
    parser.add_argument("file", nargs="?", type=Path, help="a table or a .linreg file")
    file = parser.parse_args().file
    if problem := why_qt_cannot_start():
        print(problem, file=sys.stderr)
        sys.exit(2)
    # The matrices are small: waking a pool of threads for each would cost more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # not while loading; later, the application collects on its own thread
    status = _run(file)
    logging.shutdown()
    os._exit(status)  # does not wait for a worker that is deep inside LAPACK


def _run(file: Path | None) -> int:
    from PySide6.QtCore import QTimer

    from ..tabs.model import unexpected
    from .application import application
    from .preferences import saved_theme, start_log
    from .window import Window

    app = application()
    start_log()
    window = Window(saved_theme())

    def report(kind: type[BaseException], error: BaseException, _: object) -> None:
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        QTimer.singleShot(0, partial(window.banner.say, unexpected(error)))  # not while painting

    sys.excepthook = report
    room = app.primaryScreen().availableSize()
    window.resize(min(room.width(), 1440), min(room.height() - TITLE_BAR, 900))
    window.show()
    window.files.start(file)
    if file is None:
        window.lecture.welcome()
    return app.exec()
